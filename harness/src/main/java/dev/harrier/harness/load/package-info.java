/** The open-loop load: what is published, when, and what the broker answered. */
@NullMarked
package dev.harrier.harness.load;

import org.jspecify.annotations.NullMarked;

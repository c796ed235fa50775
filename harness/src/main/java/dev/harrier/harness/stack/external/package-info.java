/** A broker that the user runs. */
@NullMarked
package dev.harrier.harness.stack.external;

import org.jspecify.annotations.NullMarked;

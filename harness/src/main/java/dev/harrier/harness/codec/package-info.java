/** Reads the protocols that a subject speaks to its stores and APIs. One package for each. */
@NullMarked
package dev.harrier.harness.codec;

import org.jspecify.annotations.NullMarked;

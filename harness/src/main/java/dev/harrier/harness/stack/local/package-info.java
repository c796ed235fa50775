/** Servers as private processes. */
@NullMarked
package dev.harrier.harness.stack.local;

import org.jspecify.annotations.NullMarked;

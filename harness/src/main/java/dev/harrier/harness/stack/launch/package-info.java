/** Chooses, checks and starts a stack. */
@NullMarked
package dev.harrier.harness.stack.launch;

import org.jspecify.annotations.NullMarked;

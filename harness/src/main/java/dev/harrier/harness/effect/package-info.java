/** Reads what a subject did to the world, from outside it. */
@NullMarked
package dev.harrier.harness.effect;

import org.jspecify.annotations.NullMarked;

/** The faults that aim at one step of a handler, and the one that tries them all at every step. */
@NullMarked
package dev.harrier.harness.fault.step;

import org.jspecify.annotations.NullMarked;

/** Lays a run's verdict over the handler's steps: which case did harm, in which gap, and why. */
@NullMarked
package dev.harrier.harness.check.steps;

import org.jspecify.annotations.NullMarked;

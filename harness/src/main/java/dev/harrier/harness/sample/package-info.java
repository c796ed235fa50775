/**
 * Runs the team's own producer, captures what it publishes, and makes that the run's template.
 * Start reading at {@link dev.harrier.harness.sample.RunMessages}.
 */
@NullMarked
package dev.harrier.harness.sample;

import org.jspecify.annotations.NullMarked;

/**
 * Builds a run's messages from the subject's templates, and recognises them when they come back.
 */
@NullMarked
package dev.harrier.harness.message;

import org.jspecify.annotations.NullMarked;

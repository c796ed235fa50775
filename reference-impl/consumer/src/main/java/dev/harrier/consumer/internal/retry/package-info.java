/** Moves failed messages to their next attempt or to parking, and back. */
@NullMarked
package dev.harrier.consumer.internal.retry;

import org.jspecify.annotations.NullMarked;

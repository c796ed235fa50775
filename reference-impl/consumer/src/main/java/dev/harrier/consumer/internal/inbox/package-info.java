/** Runs handlers so that their effects happen once. */
@NullMarked
package dev.harrier.consumer.internal.inbox;

import org.jspecify.annotations.NullMarked;

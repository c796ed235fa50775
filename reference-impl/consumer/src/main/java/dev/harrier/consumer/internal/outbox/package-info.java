/** Writes messages in a caller's transaction, and relays them from the table to the broker. */
@NullMarked
package dev.harrier.consumer.internal.outbox;

import org.jspecify.annotations.NullMarked;

/** AMQP 0-9-1 as the relay reads it, and the faults that aim at its frames. */
@NullMarked
package dev.harrier.harness.wire.amqp;

import org.jspecify.annotations.NullMarked;

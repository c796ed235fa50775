/** The relay: a proxy between a subject and its servers that sees AMQP frames and aims faults. */
@NullMarked
package dev.harrier.harness.wire;

import org.jspecify.annotations.NullMarked;

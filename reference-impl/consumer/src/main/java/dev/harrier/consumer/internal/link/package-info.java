/** Opens AMQP connections, notices when they die, and replaces them. */
@NullMarked
package dev.harrier.consumer.internal.link;

import org.jspecify.annotations.NullMarked;

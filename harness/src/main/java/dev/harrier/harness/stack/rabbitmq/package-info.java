/** Harrier's own RabbitMQ nodes, and sandboxes on any broker. */
@NullMarked
package dev.harrier.harness.stack.rabbitmq;

import org.jspecify.annotations.NullMarked;

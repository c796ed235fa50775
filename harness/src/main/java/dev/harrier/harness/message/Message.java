package dev.harrier.harness.message;

import com.rabbitmq.client.AMQP;

/** A message ready to publish. The body is not copied. */
@SuppressWarnings("ArrayRecordComponent") // The client takes an array, and a copy would be wasted.
public record Message(AMQP.BasicProperties properties, byte[] body) {}

package dev.harrier.harness.sample;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.input.Names;
import java.time.Instant;

/**
 * One message that the producer published.
 *
 * @param id the id that the producer was given
 * @param body a character for each byte
 */
record Sample(
    String id,
    Instant time,
    String exchange,
    String routingKey,
    AMQP.BasicProperties properties,
    String body) {

  boolean carriesId() {
    return body.contains(id) || properties.toString().contains(id);
  }

  String route() {
    return exchange.isEmpty()
        ? "the queue " + Names.quote(routingKey)
        : "the exchange " + Names.quote(exchange) + " with the key " + Names.quote(routingKey);
  }
}

package dev.harrier.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import java.util.Optional;

/**
 * A delivery, as a handler sees it.
 *
 * @param id the key function's result, else {@code message_id}, else empty
 * @param exchange where it was first published, on retries too
 * @param routingKey the key that it was first published with, on retries too
 * @param attempt 1, plus the failures so far
 * @param redelivered whether the broker may have delivered this copy before
 */
@SuppressWarnings("ArrayRecordComponent") // The accessor copies.
public record Message(
    String id,
    byte[] body,
    AMQP.BasicProperties properties,
    String exchange,
    String routingKey,
    int attempt,
    boolean redelivered) {

  /** A copy of the body, so that no handler can change what a retry will get. */
  @Override
  public byte[] body() {
    return body.clone();
  }

  /** The body as UTF-8 text. */
  public String text() {
    return new String(body, UTF_8);
  }

  /** A header's value as text. Bytes are read as UTF-8. */
  public Optional<String> header(String name) {
    return Optional.ofNullable(properties.getHeaders())
        .map(h -> h.get(name))
        .map(value -> value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString());
  }
}

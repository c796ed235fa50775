package dev.harrier.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import dev.harrier.consumer.internal.support.Require;
import java.util.HashMap;
import java.util.Map;

/**
 * A message to publish. It is persistent, and gets a random id, unless its properties say
 * otherwise. The body is not copied: leave it alone until the publish has ended.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Outgoing(AMQP.BasicProperties properties, byte[] body) {
  /** A message with this body. */
  public static Outgoing of(byte[] body) {
    return new Outgoing(new AMQP.BasicProperties(), body);
  }

  /** A message with this text as its UTF-8 body. */
  public static Outgoing of(String text) {
    return of(text.getBytes(UTF_8));
  }

  /** Sets {@code message_id}. An id taken from the business event makes your own resends safe. */
  public Outgoing withId(String id) {
    Require.shortString("a message's id", id);
    return new Outgoing(properties.builder().messageId(id).build(), body);
  }

  /** Adds a header. */
  public Outgoing withHeader(String name, Object value) {
    Map<String, Object> headers =
        new HashMap<>(requireNonNullElse(properties.getHeaders(), Map.of()));
    headers.put(name, value);
    return new Outgoing(properties.builder().headers(headers).build(), body);
  }
}

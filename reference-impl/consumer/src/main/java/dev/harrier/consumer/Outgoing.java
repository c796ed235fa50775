package dev.harrier.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import dev.harrier.consumer.internal.support.Require;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A message to publish. It is persistent, and gets a random id, unless its properties say
 * otherwise. The body is not copied: leave it alone until the publish has ended.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Outgoing(AMQP.BasicProperties properties, byte[] body) {
  /** The header in which consumers find the {@linkplain #withOrderKey order key}. */
  public static final String ORDER_KEY = "x-order-key";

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

  /** Sets the key, such as an account's number, among whose messages an outbox keeps order. */
  public Outgoing withOrderKey(String key) {
    Require.shortString("an order key", Require.text("an order key", key));
    return withHeader(ORDER_KEY, key);
  }

  /** The {@link #ORDER_KEY} header as text. */
  public Optional<String> orderKey() {
    return Optional.ofNullable(properties.getHeaders())
        .map(headers -> headers.get(ORDER_KEY))
        .map(key -> key instanceof byte[] bytes ? new String(bytes, UTF_8) : key.toString());
  }

  /** Adds a header. */
  public Outgoing withHeader(String name, Object value) {
    Map<String, Object> headers =
        new HashMap<>(requireNonNullElse(properties.getHeaders(), Map.of()));
    headers.put(name, value);
    return new Outgoing(properties.builder().headers(headers).build(), body);
  }
}

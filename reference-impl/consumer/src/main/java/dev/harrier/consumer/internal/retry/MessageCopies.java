package dev.harrier.consumer.internal.retry;

import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.GetResponse;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.ParkedMessages;
import dev.harrier.consumer.internal.support.Causes;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The headers that carry a message's history. They are a stored format: only add to them. */
public final class MessageCopies {
  private static final String FAILURES = "x-harrier-failures";
  private static final String EXCHANGE = "x-harrier-exchange";
  private static final String ROUTING_KEY = "x-harrier-routing-key";
  private static final String QUEUE = "x-harrier-queue";
  private static final String CAUSE = "x-harrier-cause";
  private static final String FAILED_AT = "x-harrier-failed-at";
  private static final String SUSPECT = "x-harrier-suspect";

  private static final int LONGEST_CAUSE = 1000;

  private static final int PERSISTENT = 2;

  /** The broker's own history would make it see a dead-letter cycle, and drop the copy. */
  private static final Pattern BROKER_HEADERS =
      Pattern.compile("x-death|x-(first|last)-death-.*|x-delivery-count|x-acquired-count");

  private MessageCopies() {}

  /**
   * Reads a delivery from a queue. A history from another queue is one that a handler forwarded.
   */
  public static Message read(
      String queue, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
    Map<String, Object> headers = requireNonNullElse(properties.getHeaders(), Map.of());
    Map<String, Object> history = queue.equals(text(headers, QUEUE, "")) ? headers : Map.of();
    int failures =
        history.get(FAILURES) instanceof Number n
            ? Math.max(0, Math.min(n.intValue(), 1_000_000))
            : 0;
    return new Message(
        requireNonNullElse(properties.getMessageId(), ""),
        body,
        properties,
        text(history, EXCHANGE, envelope.getExchange()),
        text(history, ROUTING_KEY, envelope.getRoutingKey()),
        failures + 1,
        envelope.isRedeliver());
  }

  /** How often a quorum queue has taken this copy back unsettled. Other queues do not say. */
  public static int returns(Message message) {
    Map<String, Object> headers = message.properties().getHeaders();
    return message.redelivered()
            && headers != null
            && headers.get("x-delivery-count") instanceof Number count
        ? count.intValue()
        : 0;
  }

  /** Whether it is a copy that {@link #asSuspect} made for this queue. */
  public static boolean isMarkedSuspect(String queue, Message message) {
    Map<String, Object> headers = message.properties().getHeaders();
    return headers != null
        && headers.containsKey(SUSPECT)
        && queue.equals(text(headers, QUEUE, ""));
  }

  static Outgoing asSuspect(String queue, Message message) {
    return copy(queue, message, Map.of(FAILURES, message.attempt() - 1, SUSPECT, true));
  }

  @SuppressWarnings("ReferenceEquality") // A handler's exception may override equals.
  static Outgoing afterFailure(String queue, Message message, Throwable cause) {
    Throwable root = Causes.root(cause);
    String text =
        Causes.describe(cause) + (root == cause ? "" : "; caused by " + Causes.describe(root));
    return copy(
        queue,
        message,
        Map.of(
            FAILURES, message.attempt(),
            CAUSE, text.substring(0, Math.min(text.length(), LONGEST_CAUSE)),
            FAILED_AT, Instant.now().toEpochMilli()));
  }

  /** A message with no room for its history goes back with only the headers that it came with. */
  static Outgoing forReplay(String queue, Message message, int frameMax) {
    Outgoing copy = copy(queue, message, Map.of(FAILURES, 0));
    if (FrameLimit.fits(copy, frameMax)) {
      return copy;
    }
    Map<String, Object> headers = new HashMap<>(copy.properties().getHeaders());
    headers.keySet().removeIf(name -> name.startsWith("x-harrier-"));
    return new Outgoing(copy.properties().builder().headers(headers).build(), copy.body());
  }

  static ParkedMessages.Parked parked(String queue, GetResponse got) {
    Outgoing whole = FrameLimit.unpack(new Outgoing(got.getProps(), got.getBody()));
    Message message = read(queue, got.getEnvelope(), whole.properties(), whole.body());
    Map<String, Object> headers = requireNonNullElse(message.properties().getHeaders(), Map.of());
    long millis = headers.get(FAILED_AT) instanceof Number n ? n.longValue() : 0;
    return new ParkedMessages.Parked(
        message, message.attempt() - 1, text(headers, CAUSE, ""), Instant.ofEpochMilli(millis));
  }

  private static Outgoing copy(String queue, Message message, Map<String, Object> history) {
    AMQP.BasicProperties original = message.properties();
    Map<String, Object> headers =
        new HashMap<>(requireNonNullElse(original.getHeaders(), Map.of()));
    headers.keySet().removeIf(BROKER_HEADERS.asMatchPredicate());
    headers.remove(SUSPECT);
    headers.putAll(history);
    headers.put(QUEUE, queue);
    headers.put(EXCHANGE, message.exchange());
    headers.put(ROUTING_KEY, message.routingKey());
    // These would route the copy to more queues, expire it in parking, and get it refused.
    setAside(headers, "x-harrier-cc", headers.remove("CC"));
    setAside(headers, "x-harrier-expiration", original.getExpiration());
    setAside(headers, "x-harrier-user-id", original.getUserId());
    return new Outgoing(
        FrameLimit.writable(
            original
                .builder()
                .headers(headers)
                .expiration(null)
                .userId(null)
                .deliveryMode(PERSISTENT)
                .build()),
        message.body());
  }

  private static void setAside(Map<String, Object> headers, String name, @Nullable Object value) {
    if (value != null) {
      headers.put(name, value);
    }
  }

  private static String text(Map<String, Object> headers, String name, String fallback) {
    return Objects.toString(headers.get(name), fallback);
  }
}

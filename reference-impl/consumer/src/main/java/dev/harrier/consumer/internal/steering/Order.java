package dev.harrier.consumer.internal.steering;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.support.Require;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A desired state. Its text is a stored format: only add to it.
 *
 * @param goal online, degraded, offline or stopped
 * @param command what the operator typed, such as {@code drain} or {@code canary}
 * @param within shortens the consumer's own drain deadline; zero leaves that as it is
 * @param sequence rises with each command, and is about its time in epoch milliseconds; Redis
 *     assigns it
 * @param wakes whether it also applies to a consumer that is offline
 */
public record Order(
    Target target,
    State goal,
    String command,
    String operator,
    String reason,
    Duration within,
    long sequence,
    boolean wakes) {

  /** The order that binds comes last: the newest, and of one command's orders the narrowest. */
  public static final Comparator<Order> PRECEDENCE =
      Comparator.comparingLong(Order::sequence).thenComparing(order -> order.target().reach());

  public Order {
    Require.that(
        goal.isSubscribed() || goal == State.OFFLINE || goal == State.STOPPED,
        goal + " cannot be asked for");
    Require.text("the operator", operator);
    Require.text("the reason", reason);
    Require.between("the milliseconds to drain", within.toMillis(), 0, Integer.MAX_VALUE);
  }

  /** All but the target and the sequence, as the fields of a URL's query. */
  public String text() {
    return "goal=%s&command=%s&operator=%s&reason=%s&withinMillis=%s&wakes=%s"
        .formatted(
            goal,
            URLEncoder.encode(command, UTF_8),
            URLEncoder.encode(operator, UTF_8),
            URLEncoder.encode(reason, UTF_8),
            within.toMillis(),
            wakes);
  }

  /** Empty for what this release cannot carry out, so that one odd entry stops no other. */
  static Optional<Order> parse(String field, String text) {
    try {
      Map<String, String> values = new HashMap<>();
      for (String pair : text.split("&", -1)) {
        String[] parts = pair.split("=", 2);
        values.put(parts[0], URLDecoder.decode(parts[parts.length - 1], UTF_8));
      }
      return Optional.of(
          new Order(
              Target.parse(field),
              State.valueOf(values.getOrDefault("goal", "")),
              values.getOrDefault("command", ""),
              values.getOrDefault("operator", ""),
              values.getOrDefault("reason", ""),
              Duration.ofMillis(Long.parseLong(values.getOrDefault("withinMillis", "0"))),
              Long.parseLong(values.getOrDefault("sequence", "")),
              !"false".equals(values.get("wakes"))));
    } catch (IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }
}

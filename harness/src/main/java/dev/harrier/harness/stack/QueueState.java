package dev.harrier.harness.stack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A queue and what it holds.
 *
 * @param type {@code classic}, {@code quorum} or {@code stream}
 * @param temporary exclusive or auto-delete: it goes with its consumer
 * @param settings those of {@link #SETTINGS} that its arguments or its policy give
 * @param delayed returned messages that the queue itself holds back for a retry
 * @param pendingDeadLetters messages that left the queue and that their target has not yet
 *     confirmed
 */
public record QueueState(
    String name,
    String type,
    boolean temporary,
    Map<String, String> settings,
    long ready,
    long unacknowledged,
    long delayed,
    long pendingDeadLetters,
    int consumers) {
  /** By their names in a policy. As arguments they start with {@code x-}. */
  static final List<String> SETTINGS =
      List.of(
          "dead-letter-exchange",
          "dead-letter-routing-key",
          "single-active-consumer",
          "message-ttl",
          "max-length",
          "max-length-bytes",
          "overflow");

  /** Everything that the queue still holds. */
  public long total() {
    return ready + unacknowledged + delayed + pendingDeadLetters;
  }

  /** A stream keeps what has been consumed, so its counts say nothing of what waits. */
  public boolean isStream() {
    return type.equals("stream");
  }

  /** The default exchange is the empty string. */
  public Optional<String> deadLetterExchange() {
    return Optional.ofNullable(settings.get("dead-letter-exchange"));
  }

  /** Empty where a dead letter keeps its own key. */
  public Optional<String> deadLetterRoutingKey() {
    return Optional.ofNullable(settings.get("dead-letter-routing-key"));
  }

  public boolean singleActiveConsumer() {
    return Boolean.parseBoolean(settings.get("single-active-consumer"));
  }

  /** Whether it drops messages that nobody consumes, by their age or their number. */
  public boolean dropsUnread() {
    boolean bounded =
        settings.containsKey("max-length") || settings.containsKey("max-length-bytes");
    return settings.containsKey("message-ttl")
        || (bounded && settings.getOrDefault("overflow", "drop-head").equals("drop-head"));
  }

  /** Collects the settings, given a look-up that returns no value node for one that is not set. */
  public static Map<String, String> settingsFrom(Function<String, JsonNode> lookUp) {
    return SETTINGS.stream()
        .filter(key -> lookUp.apply(key).isValueNode() && !lookUp.apply(key).isNull())
        .collect(Collectors.toUnmodifiableMap(key -> key, key -> lookUp.apply(key).asText()));
  }
}

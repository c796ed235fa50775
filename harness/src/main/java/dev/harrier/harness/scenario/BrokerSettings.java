package dev.harrier.harness.scenario;

import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The broker that a scenario needs.
 *
 * @param config lines of {@code rabbitmq.conf}
 */
public record BrokerSettings(@Default("1") int nodes, @Default("{}") Map<String, String> config) {
  public BrokerSettings {
    // RabbitMQ's keys start in lower case, and it does not boot on any other.
    Map<String, String> folded = new LinkedHashMap<>();
    config.forEach(
        (key, value) -> {
          String usual = key.matches("[a-z].*") ? key : key.toLowerCase(Locale.ROOT);
          if (folded.put(usual, value) != null) {
            throw new InvalidKey("config", "has " + Names.quote(usual) + " twice.");
          }
        });
    config = Collections.unmodifiableMap(folded);
  }

  @Checks("nodes")
  static void checkNodes(int nodes) {
    if (nodes != 1 && nodes != 3) {
      throw new IllegalArgumentException("nodes must be 1 or 3.");
    }
  }

  /** The heartbeat in seconds, where it is set so low that it would rescue a weak client. */
  public Optional<String> loweredHeartbeat() {
    return Optional.ofNullable(config.get("heartbeat"))
        .map(String::strip)
        .filter(seconds -> seconds.matches("0*[1-5]?\\d") && Integer.parseInt(seconds) > 0);
  }
}

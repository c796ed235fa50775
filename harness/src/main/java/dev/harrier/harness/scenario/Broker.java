package dev.harrier.harness.scenario;

import dev.harrier.harness.input.Default;
import java.util.Map;
import java.util.Optional;

/**
 * The broker that a scenario needs.
 *
 * @param config lines of {@code rabbitmq.conf}
 */
public record Broker(@Default("1") int nodes, @Default("{}") Map<String, String> config) {
  public Broker {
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

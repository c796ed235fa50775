package dev.harrier.harness.stack;

import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;

/** One run's private part of a store, such as a database. */
public interface StoreSpace {
  Endpoint endpoint();

  /** The value of each of its store's placeholders, for a client that connects to this address. */
  Map<String, String> placeholders(InetSocketAddress via);

  /**
   * Turns on or off the setting under which an acknowledged write is safe from a kill, and returns
   * its name. Empty where that is always so.
   */
  default Optional<String> syncWrites(boolean on) {
    return Optional.empty();
  }
}

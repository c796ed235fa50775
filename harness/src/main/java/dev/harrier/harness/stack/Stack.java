package dev.harrier.harness.stack;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A running broker with its stores and proxy. Everything reached from here is thread-safe, has a
 * deadline, and throws {@link StackException} when it fails.
 */
public interface Stack extends AutoCloseable {
  StackVersions info();

  /**
   * Opens a fresh vhost and user, and a space in each of these stores and in those that are always
   * started. A store starts on first need. Several sandboxes may be open at once.
   */
  Sandbox openSandbox(String... stores);

  /** Empty where Toxiproxy is off, or is not required and cannot be had. */
  Optional<Toxiproxy> toxiproxy();

  /** Empty on an external stack. */
  Optional<BrokerControl> broker();

  /** Controls a store, which keeps its data across a stop or a kill. It starts on first need. */
  ServerControl store(String id);

  /** The management API, with the administrator's credentials. */
  Management management();

  /**
   * Programs that died and alarms that rose unasked since the start, one sentence each. Any makes a
   * run inconclusive, and the stack unfit for another.
   */
  List<String> problems();

  List<Path> logFiles();

  /** Stops every program and removes its data. Works on an interrupted thread; may be repeated. */
  @Override
  void close();
}

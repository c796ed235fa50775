package dev.harrier.harness.stack;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A running broker with its stores and proxy. Everything reached from here is thread-safe, has a
 * deadline, and throws {@link StackException} when it fails.
 */
public interface Stack extends AutoCloseable {
  StackInfo info();

  /** Opens a fresh vhost, user and Redis database. Several may be open at once. */
  Sandbox openSandbox();

  /** As {@link #openSandbox}, with a fresh database. PostgreSQL starts on first need. */
  Sandbox openSandboxWithPostgres();

  /** Empty where Toxiproxy is off, or is not required and cannot be had. */
  Optional<Toxiproxy> toxiproxy();

  /** Empty on an external stack. */
  Optional<BrokerControl> broker();

  /** Controls Redis, which keeps its data across a stop or a kill. */
  ServerControl redis();

  /** Controls PostgreSQL, starting it if nothing has needed it yet. */
  ServerControl postgres();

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

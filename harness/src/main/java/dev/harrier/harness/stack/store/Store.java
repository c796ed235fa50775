package dev.harrier.harness.stack.store;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.reports.summary.ShortenedTimer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * A kind of server in which subjects keep data: how to get it, start it and lend a part of it.
 * Implementations hold no state, and are listed for {@link Stores}.
 */
public interface Store {

  /**
   * How to run the server.
   *
   * @param files what to write first, by path
   */
  record Startup(
      List<String> command, Map<String, String> environment, Map<String, String> files) {}

  /** One of a store's servers, started. */
  record Member(Endpoint endpoint, ServerControl control) {}

  /** Starts a further server with the same password, and waits until it is ready. */
  interface Launcher {
    Member start(Store server, Predicate<Endpoint> ready);
  }

  /** The administrator's view of a server, which may not be up yet. Thread-safe. */
  interface Admin {
    boolean answers();

    String version();

    /**
     * Starts the store's other servers, such as replicas, once the first is up. Returns what
     * controls the one that takes writes.
     */
    default ServerControl startOthers(ServerControl first, Launcher launcher) {
      return first;
    }

    /** An empty space with this name, which lasts until the resources are closed. */
    StoreSpace lend(String name, BooleanSupplier serverIsUp, Resources resources);
  }

  ServerProgram program();

  default String id() {
    return program().id();
  }

  /** Whether every stack has it from the start. Any other starts for a subject that uses it. */
  default boolean alwaysStarted() {
    return false;
  }

  /** The server's timers that Harrier sets below their defaults, which a verdict must name. */
  default List<ShortenedTimer> shortenedTimers(Settings settings) {
    return List.of();
  }

  /**
   * Whether it sends its clients on to other addresses, as Redis Sentinel does. Those pass no
   * relay, and cannot lead into a container.
   */
  default boolean redirectsClients() {
    return false;
  }

  /** The placeholders of which any one tells a subject where the server is. */
  List<String> addressPlaceholders();

  /** The rest of its placeholders. */
  List<String> otherPlaceholders();

  /** The signal for an orderly stop that does not wait for clients. */
  Signal stopSignal();

  /** On loopback, with its data in an empty folder. */
  Startup onHost(Installation program, Path folder, int port, String password, Settings settings);

  Startup inContainer(int port, String password, Settings settings);

  Admin admin(Endpoint server, String password);

  /** Reads one connection to it, for the faults that aim at steps. */
  ExchangeCodec codec(Labels labels);
}

package dev.harrier.harness.subject;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.wire.Entrance;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Relay;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How the commands beside the instances reach the servers: straight, or through a relay of their
 * own where they need TLS or what is built into the service. That relay records nothing and meets
 * no fault, so what they do is never taken for an instance's work. Thread-safe.
 */
public final class SideLinks implements AutoCloseable {
  /** The team's producer runs before any instance, and so can have a fixed port on localhost. */
  private static final String PRODUCER = "sample";

  private final Map<String, Entrances> byName = new HashMap<>();
  private @Nullable Relay relay;

  private SideLinks() {}

  /**
   * The entrances for the commands of one name, which last as long as the first sandbox.
   *
   * @param via where what they send to a server is to go
   */
  public static Entrances of(
      Subject subject,
      String name,
      List<Sandbox> brokers,
      Path scratch,
      Function<Endpoint, InetSocketAddress> via) {
    Entrances.LocalPorts ports =
        name.equals(PRODUCER) ? Entrances.LocalPorts.TAKES : Entrances.LocalPorts.LEAVES;
    var client =
        new Entrances.Client(subject, subject.services().get(0), brokers, scratch, 0, ports);
    return brokers.get(0).companion(SideLinks.class, SideLinks::new).entrances(name, client, via);
  }

  /** The host names that go with the placeholders which commands of this name have been given. */
  public static Map<String, InetAddress> hosts(Sandbox sandbox, String name) {
    return sandbox.companion(SideLinks.class, SideLinks::new).hostsOf(name);
  }

  private synchronized Map<String, InetAddress> hostsOf(String name) {
    Entrances entrances = byName.get(name);
    return entrances == null ? Map.of() : entrances.hosts();
  }

  private synchronized Entrances entrances(
      String name, Entrances.Client client, Function<Endpoint, InetSocketAddress> via) {
    return byName.computeIfAbsent(
        name,
        unused ->
            new Entrances(
                client,
                Entrances.dependenciesOf(client.subject(), client.brokers().get(0)),
                router(via)));
  }

  private Entrances.Router router(Function<Endpoint, InetSocketAddress> via) {
    return new Entrances.Router() {
      @Override
      public InetSocketAddress plain(Endpoint server) {
        return via.apply(server);
      }

      @Override
      public InetSocketAddress open(Endpoint server, Entrance entrance) throws IOException {
        Endpoint target = Endpoint.of(via.apply(server));
        Link link = new Link(relay());
        link.listenFor(target, false, pipe -> (fromClient, bytes) -> bytes.readableBytes());
        return link.listenAlso(target, entrance);
      }
    };
  }

  private synchronized Relay relay() {
    if (relay == null) {
      relay = new Relay(Recorder.NONE, (properties, body) -> Identifier.UNKNOWN, null);
    }
    return relay;
  }

  @Override
  public synchronized void close() {
    if (relay != null) {
      relay.close();
    }
  }
}

package dev.harrier.harness.wire;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.stack.Endpoint;
import io.netty.channel.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * All that one instance has open to some servers. Thread-safe: the state lives on the relay's
 * thread.
 */
public class Link {
  /** The way to one server. Its network has only the connections to that server. */
  private record Route(Upstream upstream, Protocol protocol, Set<Pipe> pipes, Network network) {}

  private final Relay relay;

  private final Map<Endpoint, InetSocketAddress> addresses =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final Map<Endpoint, Route> routes = new ConcurrentHashMap<>();
  private final Set<Pipe> pipes = new LinkedHashSet<>();
  private final Network network;
  private volatile @Nullable String failedHandshake;

  public Link(Relay relay) {
    this.relay = relay;
    this.network = new Network(relay, pipes);
  }

  /**
   * Listens on the instance's behalf for one more server.
   *
   * @param proxied false for a server that is out of Toxiproxy's reach
   */
  public void listenFor(Endpoint server, boolean proxied, Protocol protocol) {
    Set<Pipe> own = new LinkedHashSet<>();
    Upstream upstream = relay.upstream(server, proxied, network);
    routes.put(server, new Route(upstream, protocol, own, new Network(relay, own)));
    try {
      addresses.put(server, listenAlso(server, Entrance.PLAIN));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens one more way in to a server that the link leads to, and returns its address. */
  public InetSocketAddress listenAlso(Endpoint server, Entrance entrance) throws IOException {
    Route route = requireNonNull(routes.get(server));
    return relay.listen(entrance.address(), client -> accepted(client, route, entrance));
  }

  /** What the instance connects to, in the order in which the servers were given. */
  public List<InetSocketAddress> addresses() {
    return List.copyOf(addresses.values());
  }

  /** What the instance connects to for one server, if the link leads there. */
  public Optional<InetSocketAddress> addressOf(Endpoint server) {
    return Optional.ofNullable(addresses.get(server));
  }

  /** The connections that are open and not dropped. */
  public long connections() {
    return relay.call(() -> network.live().size());
  }

  /** Whether the instance has sent something on a connection that is dropped. */
  public boolean sentOnDropped() {
    return relay.call(
        () -> pipes.stream().anyMatch(pipe -> pipe.dropped() && pipe.holdsClientBytes()));
  }

  /** Whether the server may still count a dropped connection as open. */
  public boolean lingers() {
    return relay.call(() -> pipes.stream().anyMatch(Pipe::lingering));
  }

  /** Why the last TLS handshake that failed did so, in whole sentences. */
  public Optional<String> failedHandshake() {
    return Optional.ofNullable(failedHandshake);
  }

  /** The faults that affect all of its connections alike. */
  public Network network() {
    return network;
  }

  /** The same for its connections to the one server whose protocol has this name for it. */
  public Network networkTo(String server) {
    return routes.values().stream()
        .filter(route -> route.protocol().server().equals(server))
        .findAny()
        .orElseThrow()
        .network();
  }

  private void accepted(Channel client, Route route, Entrance entrance) {
    if (network.refuses() || route.network().refuses()) {
      Pipe.abort(client);
      return;
    }
    if (entrance.tls() != null) {
      entrance.tls().secure(client, why -> failedHandshake = why);
    }
    Pipe pipe =
        new Pipe(
            relay.nextConnection(),
            client,
            route.protocol(),
            ended -> {
              pipes.remove(ended);
              route.pipes().remove(ended);
            });
    entrance.login().accept(pipe);
    pipes.add(pipe);
    route.pipes().add(pipe);
    route.network().admit(pipe);
    network.admit(pipe);
    pipe.connect(route.upstream().address());
  }
}

package dev.harrier.harness.wire;

import dev.harrier.harness.stack.Endpoint;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that one instance has open to some servers. Thread-safe: the state lives on the relay's
 * thread.
 */
public class Link {
  private final Relay relay;

  private final Map<Endpoint, InetSocketAddress> addresses =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final Set<Pipe> pipes = new LinkedHashSet<>();
  private final Network network;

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
    Upstream upstream = relay.upstream(server, proxied, network);
    addresses.put(server, relay.listen(client -> accepted(client, upstream, protocol)));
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

  /** The faults that affect all of its connections alike. */
  public Network network() {
    return network;
  }

  private void accepted(Channel client, Upstream upstream, Protocol protocol) {
    if (network.refusing()) {
      Pipe.abort(client);
      return;
    }
    Pipe pipe = new Pipe(relay.nextConnection(), client, protocol, pipes::remove);
    pipes.add(pipe);
    network.admit(pipe);
    pipe.connect(upstream.address());
  }
}

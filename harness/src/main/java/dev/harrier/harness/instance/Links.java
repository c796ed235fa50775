package dev.harrier.harness.instance;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.subject.Dependency;
import dev.harrier.harness.subject.Entrances;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.wire.Entrance;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.BrokerLink;
import dev.harrier.harness.wire.exchange.ExchangeProtocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How one instance reaches its servers, through the relay.
 *
 * @param placeholders the values that lead it there
 * @param hosts the names that must resolve for it
 */
record Links(
    BrokerLink broker,
    Link dependencies,
    Map<String, String> placeholders,
    Map<String, InetAddress> hosts) {
  /**
   * What the instances of a run share.
   *
   * @param brokers a sandbox on each; Toxiproxy reaches only the first
   * @param scratch the run's private folder
   */
  record Shared(Subject subject, Relay relay, List<Sandbox> brokers, Path scratch) {}

  /** The position counts the instances of all services, from 0. */
  static Links open(Shared run, Service service, String name, int position) throws IOException {
    Relay relay = run.relay();
    Sandbox first = run.brokers().get(0);
    BrokerLink broker =
        BrokerLink.open(relay, name, first.amqpNodes(), service.workQueues()::contains);
    run.brokers().stream()
        .skip(1)
        .forEach(other -> broker.listenFor(other.amqpNodes().get(0), false));
    Link dependencies = new Link(relay);
    // Toxiproxy does not pass on a half-close, and no fault on these connections needs it.
    for (Store store : run.subject().stores()) {
      dependencies.listenFor(
          requireNonNull(first.spaces().get(store.id())).endpoint(),
          false,
          new ExchangeProtocol(relay, name, store.id(), true, store::codec));
    }
    Map<String, Endpoint> usersOwn = Entrances.dependenciesOf(run.subject(), first);
    Dependency.namedIn(run.subject().file())
        .forEach(
            (server, dependency) ->
                dependencies.listenFor(
                    requireNonNull(usersOwn.get(server)),
                    false,
                    new ExchangeProtocol(
                        relay,
                        name,
                        server,
                        true,
                        dependency
                            .codec()
                            .orElse(labels -> ExchangeProtocol.bursts(relay.tap())))));
    // Each instance lists another node first, so that every node of a cluster has a client.
    var client =
        new Entrances.Client(
            run.subject(),
            service,
            run.brokers(),
            run.scratch(),
            position,
            position == 0 ? Entrances.LocalPorts.TAKES : Entrances.LocalPorts.NEEDS);
    var entrances = new Entrances(client, usersOwn, new ViaRelay(broker, dependencies));
    return new Links(broker, dependencies, entrances.placeholders(), entrances.hosts());
  }

  private record ViaRelay(Link broker, Link dependencies) implements Entrances.Router {
    @Override
    public InetSocketAddress plain(Endpoint server) {
      return linkTo(server).addressOf(server).orElse(server.address());
    }

    @Override
    public InetSocketAddress open(Endpoint server, Entrance entrance) throws IOException {
      return linkTo(server).listenAlso(server, entrance);
    }

    private Link linkTo(Endpoint server) {
      return broker.addressOf(server).isPresent() ? broker : dependencies;
    }
  }
}

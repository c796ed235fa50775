package dev.harrier.harness.subject;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.wire.Entrance;
import dev.harrier.harness.wire.Pipe;
import dev.harrier.harness.wire.amqp.AmqpLogin;
import dev.harrier.harness.wire.login.Login;
import dev.harrier.harness.wire.login.StoreLogins;
import dev.harrier.harness.wire.tls.Certificates;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ways in to the servers that one client needs beside the plain ones: at fixed addresses, with
 * built-in logins, and through TLS. It also gives the placeholders that lead to all of them.
 */
public final class Entrances {
  /** Leads one client to its servers. */
  public interface Router {
    InetSocketAddress plain(Endpoint server);

    InetSocketAddress open(Endpoint server, Entrance entrance) throws IOException;
  }

  /** What a client does about a fixed port on localhost, which only one can have. */
  public enum LocalPorts {
    TAKES,
    /** An earlier instance has them, and this one cannot do without. */
    NEEDS,
    LEAVES
  }

  /**
   * Whose entrances they are.
   *
   * @param brokers a sandbox on each
   * @param scratch the run's private folder
   * @param firstNode the node of a cluster to list first, which a fixed address leads to
   */
  public record Client(
      Subject subject,
      Service service,
      List<Sandbox> brokers,
      Path scratch,
      int firstNode,
      LocalPorts localPorts) {}

  private final Client client;
  private final Sandbox sandbox;
  private final Router router;
  private final Map<String, Endpoint> dependencies;
  private final FixedListeners listeners = new FixedListeners();
  private final Map<Endpoint, InetSocketAddress> opened = new HashMap<>();
  private final List<InetSocketAddress> secureNodes = new ArrayList<>();

  /** The dependencies are those of {@link #dependenciesOf}. */
  public Entrances(Client client, Map<String, Endpoint> dependencies, Router router) {
    this.client = client;
    this.sandbox = client.brokers().get(0);
    this.router = router;
    this.dependencies = dependencies;
    openBroker();
    client.subject().stores().forEach(store -> openStore(expected(store.id())));
    dependencies.forEach(
        (name, server) -> {
          if (expected(name).isFixed()) {
            opened.put(server, open(expected(name), server, true, null, pipe -> {}));
          }
        });
  }

  /** Where each dependency listens, by name. Throws {@link SetupException} if one does not. */
  public static Map<String, Endpoint> dependenciesOf(Subject subject, Sandbox sandbox) {
    record Found(Map<String, Endpoint> servers) {}
    Map<String, Dependency> named = Dependency.namedIn(subject.file());
    return sandbox.companion(Found.class, () -> new Found(find(named))).servers();
  }

  private static Map<String, Endpoint> find(Map<String, Dependency> named) {
    Map<String, Endpoint> servers = new LinkedHashMap<>();
    named.forEach(
        (name, dependency) ->
            servers.put(
                name,
                dependency
                    .listening()
                    .map(Endpoint::of)
                    .orElseThrow(
                        () ->
                            new SetupException(ConnectionChecks.notListening(name, dependency)))));
    return servers;
  }

  /** The names that must resolve for the client. */
  public Map<String, InetAddress> hosts() {
    return listeners.hosts();
  }

  /** They hold the sandbox's own login, as it is now, which works beside a built-in one. */
  public Map<String, String> placeholders() {
    Function<Endpoint, InetSocketAddress> via =
        server -> opened.containsKey(server) ? opened.get(server) : router.plain(server);
    Map<String, String> values = Placeholders.servers(client.brokers(), client.firstNode(), via);
    dependencies.forEach((name, server) -> put(values, name, via.apply(server)));
    if (!secureNodes.isEmpty()) {
      List<String> urls =
          secureNodes.stream().map(node -> sandbox.amqpUrl(node).replaceFirst(":", "s:")).toList();
      put(values, ExpectedServer.AMQPS, secureNodes.get(0));
      values.putAll(Map.of("amqps.url", urls.get(0), "amqps.urls", String.join(",", urls)));
      values.putAll(certificates().placeholders());
    }
    return values;
  }

  private static void put(Map<String, String> values, String name, InetSocketAddress address) {
    values.put(name + ".host", address.getAddress().getHostAddress());
    values.put(name + ".port", String.valueOf(address.getPort()));
  }

  private void openBroker() {
    List<Endpoint> nodes = new ArrayList<>(sandbox.amqpNodes());
    Collections.rotate(nodes, -client.firstNode());
    ExpectedServer plain = expected(ExpectedServer.AMQP);
    ExpectedServer secure = expected(ExpectedServer.AMQPS);
    boolean external = client.subject().file().tls().clientCertificates();
    for (Endpoint node : nodes) {
      boolean first = node.equals(nodes.get(0));
      if (plain.isFixed()) {
        opened.put(node, open(plain, node, first, null, brokerLogin(plain, false)));
      }
      if (ConnectionChecks.usesTls(client.subject())) {
        secureNodes.add(open(secure, node, first, certificates(), brokerLogin(secure, external)));
      }
    }
  }

  private Consumer<Pipe> brokerLogin(ExpectedServer expected, boolean external) {
    if (!expected.hasBuiltInLogin() && !external) {
      return pipe -> {};
    }
    sandbox.allowAnyUserId();
    return new AmqpLogin(loginOf(expected), external);
  }

  private void openStore(ExpectedServer expected) {
    if (expected.isFixed()) {
      Endpoint server = requireNonNull(sandbox.spaces().get(expected.server())).endpoint();
      Consumer<Pipe> login =
          expected.hasBuiltInLogin() && StoreLogins.supports(expected.server())
              ? StoreLogins.of(expected.server(), loginOf(expected))
              : pipe -> {};
      opened.put(server, open(expected, server, true, null, login));
    }
  }

  private Login loginOf(ExpectedServer expected) {
    return expected.login(() -> Placeholders.servers(List.of(sandbox), 0, Endpoint::address));
  }

  private InetSocketAddress open(
      ExpectedServer expected,
      Endpoint server,
      boolean atFixedAddress,
      @Nullable Certificates certificates,
      Consumer<Pipe> login) {
    FixedListeners.Listener listener =
        address ->
            router.open(
                server,
                new Entrance(
                    address,
                    certificates == null
                        ? null
                        : certificates.serverAt(address.getAddress(), expected.fixed().host()),
                    login));
    boolean exclusive = FixedListeners.isExclusive(expected);
    if (exclusive && client.localPorts() == LocalPorts.NEEDS) {
      throw new SetupException(
          ("addresses.%s: port %d on localhost can serve only one instance, since their connections"
                  + " could not be told apart. Run with --set consumers=1, pass the service"
                  + " ${%1$s.port}, or run it as an image with a host name.")
              .formatted(expected.server(), expected.port()));
    }
    return atFixedAddress && !(exclusive && client.localPorts() == LocalPorts.LEAVES)
        ? listeners.listen(expected, listener)
        : FixedListeners.anywhere(listener);
  }

  private Certificates certificates() {
    boolean forClients = client.subject().file().tls().clientCertificates();
    return sandbox.companion(
        Certificates.class, () -> Certificates.create(client.scratch().resolve("tls"), forClients));
  }

  private ExpectedServer expected(String server) {
    return new ExpectedServer(client.subject().file(), client.service(), server);
  }
}

package dev.harrier.harness.stack.docker;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Ports;
import dev.harrier.harness.process.CleanupOnDeath;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Credentials;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.harness.stack.rabbitmq.Probe;
import dev.harrier.harness.stack.server.BrokerConfig;
import dev.harrier.harness.stack.server.Platform;
import dev.harrier.harness.stack.server.Runner;
import dev.harrier.harness.stack.store.Store;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;
import org.yaml.snakeyaml.nodes.Node;

/**
 * Runs programs in containers on a network of their own. Harrier picks the published ports, since
 * ones that Docker picks change with every restart.
 */
public final class DockerPlatform implements Platform {
  public static final String LABEL = "dev.harrier.stack";

  private static final int PROBE_PORT = 15_699;
  private static final int STORE_PORT = 7_000;
  private static final int FIRST_PROXY_PORT = 8666;
  private static final int PROXIES = 64;
  private static final String REMOVE_ALL =
      "export DOCKER_HOST=\"$1\"; docker rm -fv $(docker ps -aq --filter \"$2\"); docker network prune -f --filter \"$2\"";

  private final StackRequest request;
  private final Resources resources;
  private final Consumer<String> progress;
  private final Network network;

  /**
   * Part of each host name: while a container is down, a plain name could resolve to a real server.
   */
  private final String id = Credentials.name().replace('_', '-');

  public DockerPlatform(
      StackRequest request, String engine, Resources resources, Consumer<String> progress) {
    this.request = request;
    this.resources = resources;
    this.progress = progress;
    RyukOnLoopback.enable();
    try {
      resources.add(CleanupOnDeath.register(REMOVE_ALL, engine, "label=" + LABEL + "=" + id));
    } catch (IOException e) {
      throw new SetupException("cannot start a shell: " + e.getMessage(), e);
    }
    Map<String, String> labels = Map.of(LABEL, id);
    var builder = Network.builder().createNetworkCmdModifier(command -> command.withLabels(labels));
    network = resources.add(builder.build());
  }

  public static String imageOf(ServerProgram tool, Settings settings) {
    Optional<String> version = settings.get("harrier.rabbitmq.version");
    String usual =
        tool.equals(ServerProgram.RABBITMQ) && version.isPresent()
            ? "rabbitmq:" + version.get() + "-management"
            : tool.image();
    return settings.get("harrier." + tool.id() + ".image").orElse(usual);
  }

  private DockerImageName image(ServerProgram tool) {
    String name = imageOf(tool, request.settings());
    progress.accept("Starting " + tool.title() + " from the image " + name);
    try {
      DockerImageName image = DockerImageName.parse(name);
      image.assertValid();
      return image;
    } catch (IllegalArgumentException e) {
      throw new SetupException(
          "\"" + name + "\", set for " + tool.title() + ", is not an image name.", e);
    }
  }

  private String hostOf(String name) {
    return id + "-" + name;
  }

  @Override
  public String nodeName(int index) {
    return "rabbit@" + hostOf("rabbitmq-" + (index + 1));
  }

  @Override
  public Node brokerNode(int index, BrokerConfig config) {
    String name = "rabbitmq-" + (index + 1);
    GenericContainer<?> container = new GenericContainer<>(image(ServerProgram.RABBITMQ));
    container
        .withEnv("RABBITMQ_DEFAULT_USER", BrokerConfig.ADMINISTRATOR)
        .withEnv("RABBITMQ_DEFAULT_PASS", config.password())
        .withEnv(config.environment("/etc/rabbitmq/probe.erl", "0.0.0.0", PROBE_PORT))
        .withEnv("RABBITMQ_NODENAME", nodeName(index))
        .withCopyToContainer(Transferable.of(Probe.source()), "/etc/rabbitmq/probe.erl")
        .withCopyToContainer(
            Transferable.of(config.conf(this, index, Map.of())),
            "/etc/rabbitmq/conf.d/99-harrier.conf")
        .withCopyToContainer(
            Transferable.of(config.enabledPlugins()), "/etc/rabbitmq/enabled_plugins")
        .withCopyToContainer(
            Transferable.of(config.cookie(), 0100600), "/var/lib/rabbitmq/.erlang.cookie");
    return new Node(
        runner(container, name, Signal.TERM),
        endpoint(container, name, 5672),
        publish(container, 15_672),
        publish(container, PROBE_PORT));
  }

  @Override
  public Program store(Store store, String password) {
    Store.Startup startup = store.inContainer(STORE_PORT, password, request.settings());
    GenericContainer<?> container = new GenericContainer<>(image(store.program()));
    container.withEnv(startup.environment()).withCommand(startup.command().toArray(String[]::new));
    startup
        .files()
        .forEach((path, text) -> container.withCopyToContainer(Transferable.of(text), path));
    return new Program(
        runner(container, store.id(), store.stopSignal()),
        endpoint(container, store.id(), STORE_PORT));
  }

  @Override
  public Proxy toxiproxy() {
    GenericContainer<?> container = new GenericContainer<>(image(ServerProgram.TOXIPROXY));
    Runner runner = runner(container, "toxiproxy", Signal.TERM);
    Map<Integer, InetSocketAddress> proxyPorts =
        IntStream.range(FIRST_PROXY_PORT, FIRST_PROXY_PORT + PROXIES)
            .boxed()
            .collect(Collectors.toMap(port -> port, port -> publish(container, port)));
    return new Proxy(runner, publish(container, 8474), proxyPorts);
  }

  private Runner runner(GenericContainer<?> container, String name, Signal stopSignal) {
    container
        .withNetwork(network)
        .withNetworkAliases(hostOf(name))
        .withLabel(LABEL, id)
        .withCreateContainerCmdModifier(
            command -> command.withName(hostOf(name)).withHostName(hostOf(name)));
    return new ContainerRunner(container, request.logFolder().resolve(name + ".log"), stopSignal);
  }

  private Endpoint endpoint(GenericContainer<?> container, String name, int port) {
    return new Endpoint(publish(container, port), hostOf(name) + ":" + port);
  }

  private InetSocketAddress publish(GenericContainer<?> container, int port) {
    Port outside = resources.port();
    container.withCreateContainerCmdModifier(
        command -> {
          Ports ports =
              Objects.requireNonNullElseGet(
                  requireNonNull(command.getHostConfig()).getPortBindings(), Ports::new);
          ports.bind(
              ExposedPort.tcp(port), Ports.Binding.bindIpAndPort("127.0.0.1", outside.number()));
          command
              .withExposedPorts(List.copyOf(ports.getBindings().keySet()))
              .getHostConfig()
              .withPortBindings(ports);
        });
    return outside.address();
  }
}

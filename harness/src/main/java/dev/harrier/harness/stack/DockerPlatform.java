package dev.harrier.harness.stack;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Ports;
import dev.harrier.harness.fault.Node;
import dev.harrier.harness.process.LastWill;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.process.Signal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;

/**
 * Runs programs in containers on a network of their own. Harrier picks the published ports, since
 * ones that Docker picks change with every restart.
 */
final class DockerPlatform implements Platform {
  static final String LABEL = "dev.harrier.stack";

  private static final int PROBE_PORT = 15_699;
  private static final int FIRST_LANE_PORT = 8666;
  private static final int LANES = 64;
  private static final String REMOVE_ALL =
      "export DOCKER_HOST=\"$1\"; docker rm -fv $(docker ps -aq --filter \"$2\"); docker network prune -f --filter \"$2\"";

  private final StackRequest request;
  private final Resources resources;
  private final Consumer<String> progress;
  private final Network network;

  /**
   * Part of each host name: while a container is down, a plain name could resolve to a real server.
   */
  private final String id = Secrets.name().replace('_', '-');

  DockerPlatform(
      StackRequest request, String engine, Resources resources, Consumer<String> progress) {
    this.request = request;
    this.resources = resources;
    this.progress = progress;
    RyukOnLoopback.enable();
    try {
      resources.add(LastWill.leave(REMOVE_ALL, engine, "label=" + LABEL + "=" + id));
    } catch (IOException e) {
      throw new SetupException("cannot start a shell: " + e.getMessage(), e);
    }
    Map<String, String> labels = Map.of(LABEL, id);
    network =
        resources.add(
            Network.builder()
                .createNetworkCmdModifier(command -> command.withLabels(labels))
                .build());
  }

  static String imageOf(Tool tool, Settings settings) {
    return settings
        .get("harrier." + tool.id() + ".image")
        .orElseGet(
            () ->
                switch (tool) {
                  case RABBITMQ ->
                      "rabbitmq:"
                          + settings.get("harrier.rabbitmq.version").orElse("4.0")
                          + "-management";
                  case REDIS -> "redis:8.0";
                  case POSTGRES -> "postgres:17";
                  case TOXIPROXY -> "ghcr.io/shopify/toxiproxy:2.12.0";
                });
  }

  private DockerImageName image(Tool tool) {
    String name = imageOf(tool, request.settings());
    progress.accept("Starting " + tool.title + " from the image " + name);
    try {
      DockerImageName image = DockerImageName.parse(name);
      image.assertValid();
      return image;
    } catch (IllegalArgumentException e) {
      throw new SetupException(
          "\"" + name + "\", set for " + tool.title + ", is not an image name.", e);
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
    GenericContainer<?> container = new GenericContainer<>(image(Tool.RABBITMQ));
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
  public Program redis(String password) {
    GenericContainer<?> container = new GenericContainer<>(image(Tool.REDIS));
    container
        .withCopyToContainer(
            Transferable.of(RedisServer.conf("0.0.0.0", 6379, password)), "/etc/harrier-redis.conf")
        .withCommand("redis-server", "/etc/harrier-redis.conf");
    return new Program(runner(container, "redis", Signal.TERM), endpoint(container, "redis", 6379));
  }

  @Override
  public Program postgres(String password) {
    GenericContainer<?> container = new GenericContainer<>(image(Tool.POSTGRES));
    container
        .withEnv("POSTGRES_PASSWORD", password)
        .withCommand(
            Stream.concat(
                    Stream.of("postgres"), PostgresServer.options(request.settings()).stream())
                .toArray(String[]::new));
    return new Program(
        runner(container, "postgres", Signal.INT), endpoint(container, "postgres", 5432));
  }

  @Override
  public Proxy toxiproxy() {
    GenericContainer<?> container = new GenericContainer<>(image(Tool.TOXIPROXY));
    Runner runner = runner(container, "toxiproxy", Signal.TERM);
    Map<Integer, InetSocketAddress> lanes =
        IntStream.range(FIRST_LANE_PORT, FIRST_LANE_PORT + LANES)
            .boxed()
            .collect(Collectors.toMap(port -> port, port -> publish(container, port)));
    return new Proxy(runner, publish(container, 8474), lanes);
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

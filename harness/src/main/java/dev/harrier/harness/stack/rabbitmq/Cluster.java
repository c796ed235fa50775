package dev.harrier.harness.stack.rabbitmq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.harness.stack.BrokerConnection;
import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.PartitionControl;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.server.BrokerConfig;
import dev.harrier.harness.stack.server.JsonApi;
import dev.harrier.harness.stack.server.Parallel;
import dev.harrier.harness.stack.server.Platform;
import dev.harrier.harness.stack.server.Server;
import dev.harrier.harness.stack.server.Servers;
import dev.harrier.harness.stack.server.Wait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A broker of one or more nodes that Harrier started, and so can look into and control. */
public final class Cluster implements RabbitMq, BrokerControl {
  private static final Duration ALARM_LIMIT = Duration.ofSeconds(10);

  private final List<ClusterNode> members;
  private final Partitions partitions;
  private final Management management;
  private final String version;

  /** Odd while a memory alarm is asked for; it grows with each change. */
  private final AtomicInteger alarmEpoch = new AtomicInteger();

  private Cluster(List<ClusterNode> members, BrokerConfig config, Servers servers) {
    this.members = List.copyOf(members);
    partitions = new Partitions(this.members, servers::report);
    management =
        JsonApi.management(
            () -> "http://" + Endpoint.authority(anyUp().ports().management()),
            BrokerConfig.ADMINISTRATOR,
            config.password());
    version = anyUp().probe().ask("version").asText();
  }

  public static Cluster start(int nodes, BrokerConfig config, Platform platform, Servers servers) {
    IntFunction<ClusterNode> boot =
        index -> {
          Platform.Node node = platform.brokerNode(index, config);
          Probe probe = new Probe(node.probe(), config.probeToken());
          String name = nodes == 1 ? "RabbitMQ" : "RabbitMQ node " + (index + 1);
          Server server = servers.start(name, node.runner(), probe::answers);
          // A node saves its list of quorum queues up to a second late. A queue that a kill drops
          // from that list comes back empty and never elects a leader. Only a test's queues are
          // that new, so the list is saved first.
          server.beforeKill(() -> probe.ask("sync"));
          return new ClusterNode(platform.nodeName(index), server, node, probe);
        };
    List<ClusterNode> members = new ArrayList<>(List.of(boot.apply(0)));
    try (Parallel parallel = new Parallel()) {
      List<Supplier<ClusterNode>> joining =
          IntStream.range(1, nodes)
              .mapToObj(index -> parallel.fork(() -> boot.apply(index)))
              .toList();
      parallel.join();
      joining.forEach(member -> members.add(member.get()));
    }
    for (ClusterNode member : members) {
      if (!Wait.until(
          Duration.ofSeconds(30), () -> member.probe().ask("members").asInt() == nodes)) {
        throw new SetupException(
            "the broker's nodes did not form a cluster; see " + member.server().log());
      }
    }
    return new Cluster(members, config, servers);
  }

  private Stream<ClusterNode> up() {
    return members.stream().filter(member -> member.server().isUp());
  }

  private ClusterNode anyUp() {
    return partitions.majority().stream()
        .filter(member -> member.server().isUp())
        .findFirst()
        .orElseThrow(() -> new StackException("no broker node is running"));
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public List<Endpoint> amqpNodes() {
    return members.stream().map(member -> member.ports().amqp()).toList();
  }

  @Override
  public List<Endpoint> majorityNodes() {
    return partitions.majority().stream().map(member -> member.ports().amqp()).toList();
  }

  @Override
  public Management management() {
    return management;
  }

  @Override
  public String administrator() {
    return BrokerConfig.ADMINISTRATOR;
  }

  @Override
  public Optional<BrokerControl> control() {
    return Optional.of(this);
  }

  @Override
  public List<QueueState> queues(String vhost) {
    return partitions.countWhileWhole(
        () -> anyUp().probe().ask("queues", vhost).valueStream().map(Cluster::stateOf).toList());
  }

  private static QueueState stateOf(JsonNode queue) {
    return new QueueState(
        queue.path("name").asText(),
        queue.path("type").asText(),
        queue.required("temporary").asBoolean(),
        QueueState.settingsFrom(queue.path("settings")::path),
        queue.required("ready").asLong(),
        queue.required("unacknowledged").asLong(),
        queue.required("delayed").asLong(),
        queue.required("pendingDeadLetters").asLong(),
        queue.required("consumers").asInt());
  }

  @Override
  public Duration countLag() {
    return Duration.ZERO;
  }

  @Override
  public List<BrokerConnection> connections(String vhost) {
    return up().flatMap(member -> member.probe().ask("connections", vhost).valueStream())
        .map(
            found ->
                new BrokerConnection(
                    found.path("name").asText(), found.path("clientName").asText()))
        .toList();
  }

  @Override
  public void closeConnection(String vhost, String name) {
    up().forEach(member -> member.probe().ask("close", vhost, name));
  }

  @Override
  public Set<String> unaskedAlarms() {
    int epoch = alarmEpoch.get();
    Set<String> alarms = alarmsOf(anyUp());
    if (epoch % 2 == 1 || epoch != alarmEpoch.get()) {
      alarms.remove("memory");
    }
    return alarms;
  }

  private static Set<String> alarmsOf(ClusterNode member) {
    JsonNode alarms = member.probe().ask("alarms");
    return alarms
        .valueStream()
        .map(JsonNode::asText)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public ServerControl node(int index) {
    return members.get(index).server();
  }

  @Override
  public PartitionControl partitions() {
    return partitions;
  }

  @Override
  public int leaderOf(Sandbox sandbox, String queue) {
    String leader = anyUp().probe().ask("leader", sandbox.vhost(), queue).asText();
    return members.stream().map(ClusterNode::name).toList().indexOf(leader);
  }

  @Override
  public synchronized void memoryAlarm(boolean raised) {
    if (raised) {
      alarmEpoch.updateAndGet(epoch -> epoch | 1);
    }
    up().forEach(member -> member.probe().ask("memory-alarm", String.valueOf(raised)));
    if (!Wait.until(
        ALARM_LIMIT,
        () -> up().allMatch(member -> alarmsOf(member).contains("memory") == raised))) {
      throw new StackException("the memory alarm did not " + (raised ? "rise" : "clear"));
    }
    if (!raised) {
      alarmEpoch.updateAndGet(epoch -> epoch + epoch % 2);
    }
  }
}

package dev.harrier.harness.stack.rabbitmq;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.harness.stack.NetworkSplit;
import dev.harrier.harness.stack.NetworkSplit.Route;
import dev.harrier.harness.stack.PartitionControl;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.server.Wait;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts, checks and heals one partition, through partition.erl in each node. */
final class OpenPartition implements PartitionControl.Partition {
  private static final Duration GREETING_LIMIT = Duration.ofSeconds(2);

  /** Another fault may have a node down, and a node may take this long to start. */
  private static final Duration HEAL_LIMIT = Duration.ofMinutes(2);

  private final List<ClusterNode> nodes;
  private final NetworkSplit split;
  private final Partitions owner;

  /** What the greetings of this cut carry, or 0 before it. */
  private int round;

  OpenPartition(List<ClusterNode> nodes, NetworkSplit split, Partitions owner) {
    this.nodes = nodes;
    this.split = split;
    this.owner = owner;
  }

  @Override
  public boolean closeMinorityConnections(Sandbox sandbox, String clientName) {
    boolean any = false;
    for (int index : up().filter(each -> !split.majority().contains(each)).toList()) {
      Probe probe = nodes.get(index).probe();
      for (JsonNode connection : probe.ask("connections", sandbox.vhost())) {
        if (connection.path("clientName").asText().equals(clientName)) {
          probe.ask("close", sandbox.vhost(), connection.path("name").asText());
          any = true;
        }
      }
    }
    return any;
  }

  @Override
  public void cut() {
    round = owner.onCut();
    for (Route route : split.blocked()) {
      ask(route.receiver(), List.of(route.sender()), "block");
    }
    greet(round);
  }

  @Override
  public Set<Route> silentRoutes() {
    greet(round);
    Wait.until(GREETING_LIMIT, () -> split.blocked().containsAll(silentIn(round)));
    return silentIn(round);
  }

  @Override
  public List<Integer> heal() {
    try {
      List<Integer> restarted = round == 0 ? List.of() : rejoin();
      owner.onHealed();
      return restarted;
    } catch (StackException e) {
      owner.onNotHealed(String.valueOf(e.getMessage()));
      throw e;
    }
  }

  private List<Integer> rejoin() {
    Set<Route> blocked = new HashSet<>(split.blocked());
    await(
        "a node stayed down",
        () -> {
          blocked.removeIf(this::unblock);
          return blocked.isEmpty();
        });
    await(
        "its nodes did not hear each other again",
        () -> {
          greet(round + 1);
          return silentIn(round + 1).isEmpty();
        });
    List<Integer> restarted = restartSplitNodes();
    await(
        "its nodes did not all run RabbitMQ together again",
        () -> all().allMatch(this::seesWholeCluster));
    return restarted;
  }

  /** A paused node keeps its block, and is asked once it runs again. */
  private boolean unblock(Route route) {
    boolean up = nodes.get(route.receiver()).server().isUp();
    if (up) {
      ask(route.receiver(), List.of(route.sender()), "unblock");
    }
    return up;
  }

  /** Does what RabbitMQ's manual tells an operator: stop the side not trusted, then start it. */
  private List<Integer> restartSplitNodes() {
    int trusted = split.majority().get(0);
    if (ask(trusted, List.of(), "restarts-itself").asBoolean()) {
      return List.of();
    }
    List<Integer> apart =
        NetworkSplit.othersThan(trusted).stream()
            .filter(other -> isSplitFrom(trusted, other) || isSplitFrom(other, trusted))
            .toList();
    apart.forEach(index -> nodes.get(index).server().stop());
    apart.forEach(index -> nodes.get(index).server().start());
    return apart;
  }

  private boolean isSplitFrom(int index, int other) {
    return names(ask(index, List.of(), "split-from"), other);
  }

  private boolean seesWholeCluster(int index) {
    return nodes.get(index).probe().ask("members").asInt() == nodes.size()
        && ask(index, List.of(), "split-from").isEmpty();
  }

  private void greet(int number) {
    up().forEach(index -> ask(index, NetworkSplit.othersThan(index), "greet", "" + number));
  }

  /** A node that is down has heard nothing. */
  private Set<Route> silentIn(int number) {
    Set<Route> silent = new HashSet<>();
    for (int receiver : all().toList()) {
      List<Integer> senders = NetworkSplit.othersThan(receiver);
      JsonNode heard =
          nodes.get(receiver).server().isUp()
              ? ask(receiver, senders, "greeted-by", "" + number)
              : null;
      senders.stream()
          .filter(sender -> heard == null || !names(heard, sender))
          .forEach(sender -> silent.add(new Route(sender, receiver)));
    }
    return silent;
  }

  private boolean names(JsonNode list, int index) {
    return list.valueStream().anyMatch(name -> name.asText().equals(nodes.get(index).name()));
  }

  private JsonNode ask(int index, List<Integer> peers, String... question) {
    Stream<String> names = peers.stream().map(peer -> nodes.get(peer).name());
    return nodes
        .get(index)
        .probe()
        .ask(
            Stream.of(Stream.of("partition"), Stream.of(question), names)
                .flatMap(words -> words)
                .toArray(String[]::new));
  }

  /** A node that is starting or stopping gives no answer, and is asked again. */
  private static void await(String failure, BooleanSupplier condition) {
    String[] lastError = {""};
    BooleanSupplier answered =
        () -> {
          try {
            return condition.getAsBoolean();
          } catch (StackException e) {
            lastError[0] = " (" + e.getMessage() + ")";
            return false;
          }
        };
    if (!Wait.until(HEAL_LIMIT, answered)) {
      throw new StackException(failure + lastError[0]);
    }
  }

  private Stream<Integer> all() {
    return IntStream.range(0, nodes.size()).boxed();
  }

  private Stream<Integer> up() {
    return all().filter(index -> nodes.get(index).server().isUp());
  }
}

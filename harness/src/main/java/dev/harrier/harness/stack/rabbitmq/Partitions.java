package dev.harrier.harness.stack.rabbitmq;

import dev.harrier.harness.stack.NetworkSplit;
import dev.harrier.harness.stack.PartitionControl;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.server.Wait;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens one partition of a cluster at a time, and tells the cluster whom it may ask meanwhile. */
final class Partitions implements PartitionControl {
  private static final Duration HAND_OVER_LIMIT = Duration.ofSeconds(20);

  private final List<ClusterNode> nodes;
  private final Consumer<String> problems;
  private final AtomicReference<@Nullable NetworkSplit> open = new AtomicReference<>();

  /** Odd from a cut until it has healed; it grows with each change. */
  private final AtomicInteger epoch = new AtomicInteger();

  Partitions(List<ClusterNode> nodes, Consumer<String> problems) {
    this.nodes = nodes;
    this.problems = problems;
  }

  /** Every node, or those of the majority while a partition is open. */
  List<ClusterNode> majority() {
    NetworkSplit split = open.get();
    return split == null ? nodes : split.majority().stream().map(nodes::get).toList();
  }

  /**
   * Refuses a count that overlaps a partition. One side may hold queues and messages that the other
   * cannot see, and what is missing from a count passes for lost.
   */
  <T> T countWhileWhole(Supplier<T> count) {
    int before = epoch.get();
    if (before % 2 == 0) {
      T counted = count.get();
      if (epoch.get() == before) {
        return counted;
      }
    }
    throw new StackException("the queues cannot be counted while the cluster is partitioned");
  }

  @Override
  public List<Integer> consumerNodes(Sandbox sandbox) {
    List<Integer> subscribed =
        nodesWhere(probe -> probe.ask("partition", "consumers", sandbox.vhost()).asInt() > 0);
    return subscribed.isEmpty()
        ? nodesWhere(
            probe ->
                probe
                    .ask("connections", sandbox.vhost())
                    .valueStream()
                    .anyMatch(each -> !each.path("clientName").asText().startsWith("harrier ")))
        : subscribed;
  }

  private List<Integer> nodesWhere(Predicate<Probe> test) {
    return IntStream.range(0, nodes.size())
        .filter(index -> nodes.get(index).server().isUp() && test.test(nodes.get(index).probe()))
        .boxed()
        .toList();
  }

  @Override
  public boolean handOverQueues(Sandbox sandbox, int node) {
    Supplier<Boolean> leadsNone =
        () -> nodes.get(node).probe().ask("partition", "hand-over", sandbox.vhost()).asInt() == 0;
    if (leadsNone.get()) {
      return false;
    }
    if (!Wait.until(HAND_OVER_LIMIT, leadsNone::get)) {
      throw new StackException("node " + (node + 1) + " did not hand its queues to other leaders");
    }
    return true;
  }

  @Override
  public Optional<Partition> open(NetworkSplit split) {
    if (nodes.size() != NetworkSplit.NODES) {
      throw new StackException("a partition needs a cluster of three nodes");
    }
    return nodes.stream().allMatch(node -> node.server().isUp()) && open.compareAndSet(null, split)
        ? Optional.of(new OpenPartition(nodes, split, this))
        : Optional.empty();
  }

  /** Returns a number that no earlier cut or healing has had. The next one is the healing's. */
  int onCut() {
    return epoch.incrementAndGet();
  }

  void onHealed() {
    epoch.updateAndGet(now -> now + now % 2);
    open.set(null);
  }

  /** The partition stays open, so that no later count is believed. */
  void onNotHealed(String why) {
    problems.accept("The cluster did not heal after a partition: " + why);
  }
}

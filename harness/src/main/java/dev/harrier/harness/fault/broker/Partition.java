package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.ScenarioSetup;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.load.Publisher;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.NetworkSplit;
import dev.harrier.harness.stack.PartitionControl;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Brokers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Silently cuts one node of a cluster off from the others for a time. Clients stay connected.
 *
 * @param bridge cuts it off from one node only: the leader, or a follower if it is the leader
 * @param failover times each instance's recovery from the cut, not from the healing
 */
record Partition(
    @Default("leader") PartitionedNode node,
    Duration lasts,
    @Default("both") NetworkSplit.Direction direction,
    @Default("false") boolean bridge,
    @Default("false") boolean failover)
    implements BrokerFault {
  /** Deliveries that the node had at the cut may still be on their way, and prove no recovery. */
  private static final Duration IN_TRANSIT = Duration.ofMillis(500);

  private static final String LOAD_CONNECTION = "harrier load";

  Partition {
    if (failover && lasts.compareTo(IN_TRANSIT) <= 0) {
      throw new InvalidKey("lasts", "must be over 500ms, or there is no time to fail over.");
    }
  }

  @Override
  public String target() {
    return node.describe();
  }

  @Override
  public void checkAgainst(ScenarioSetup setup) {
    if (setup.brokerNodes() != NetworkSplit.NODES) {
      throw new IllegalArgumentException("a partition needs a cluster. Write broker: {nodes: 3}.");
    }
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    if (!injection.awaitTraffic()) {
      return FaultResult.NOTHING_FLOWING;
    }
    Brokers brokers = injection.brokers();
    PartitionControl control = brokers.control(0).partitions();
    Integer index =
        node.choose(brokers.leader(), control.consumerNodes(brokers.sandbox())).orElse(null);
    if (index == null) {
      return FaultResult.miss("no instance was connected to a node");
    }
    // Whether a consumer's node also leads a queue is chance, and would make it another fault.
    if (node.isConsumers()
        && control.handOverQueues(brokers.sandbox(), index)
        && !injection.awaitTraffic()) {
      return FaultResult.NOTHING_FLOWING;
    }
    int leader = brokers.leader();
    NetworkSplit split = splitAround(index, leader);
    Optional<String> mustStay = failover ? obstacleToFailover(index, injection) : Optional.empty();
    boolean timedFromCut = failover && mustStay.isEmpty();
    PartitionControl.Partition partition = control.open(split).orElse(null);
    if (partition == null) {
      return FaultResult.miss("another fault had a node down or cut off");
    }
    FaultResult result;
    List<Integer> restarted;
    try {
      moveLoadToMajority(partition, injection);
      hold(partition, timedFromCut, injection);
      result = PartitionEvidence.of(split, leader, partition.silentRoutes());
    } finally {
      restarted = partition.heal();
    }
    if (!timedFromCut) {
      injection.expectAllToResume(injection.now());
    }
    return new FaultResult(
        result.hit(),
        result.evidence()
            + mustStay.map(why -> "; recovery is timed from the healing, as " + why).orElse("")
            + (restarted.isEmpty()
                ? ""
                : "; Mnesia stayed split until Harrier restarted "
                    + PartitionEvidence.nodes(restarted)));
  }

  private NetworkSplit splitAround(int index, int leader) {
    int peer = index == leader ? NetworkSplit.othersThan(leader).get(0) : leader;
    return bridge
        ? new NetworkSplit(index, List.of(peer), direction)
        : NetworkSplit.isolate(index, direction);
  }

  /** Why no subject could work on another node while this one is cut off, if none could. */
  private static Optional<String> obstacleToFailover(int index, Injection injection) {
    Subject subject = injection.instances().subject();
    if (!NodeChoice.knowsEveryNode(subject) && !subject.uses("amqps.urls")) {
      return Optional.of("the subject is given one address");
    }
    Brokers brokers = injection.brokers();
    return brokers.sandbox().queues().stream()
        .filter(queue -> !queue.temporary() && queue.type().equals("classic"))
        .filter(queue -> brokers.control(0).leaderOf(brokers.sandbox(), queue.name()) == index)
        .findFirst()
        .map(queue -> "the classic queue " + queue.name() + " is on that node alone");
  }

  /**
   * Left on the cut-off node, the load would stop, and no instance could show that it still works.
   * A channel's first publish must reach the leader, so the cut waits for that to be confirmed.
   */
  private static void moveLoadToMajority(PartitionControl.Partition partition, Injection injection)
      throws InterruptedException {
    if (partition.closeMinorityConnections(injection.brokers().sandbox(), LOAD_CONNECTION)) {
      Publisher publisher = injection.traffic().publisher();
      int sent = publisher.sent();
      Poll.until(() -> publisher.confirmed().length() > sent, injection.aimWithin());
    }
  }

  private void hold(PartitionControl.Partition partition, boolean timedFromCut, Injection injection)
      throws InterruptedException {
    injection.record(new Event.QueueAway(injection.number()));
    partition.cut();
    long cut = injection.now();
    injection.landed(cut);
    if (timedFromCut) {
      TimedFault.sleep(IN_TRANSIT);
      injection.expectAllToResume(cut);
    }
    TimedFault.sleep(timedFromCut ? lasts.minus(IN_TRANSIT) : lasts);
  }
}

package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.NetworkSplit;
import dev.harrier.harness.stack.PartitionControl.Partition;
import dev.harrier.harness.stack.Stack;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A consumer that knows every node of a cluster of three. */
@Tag("slow")
@Isolated
class PartitionIT extends RigTestBase {
  private static final List<String> IDS = ids(0, 40);
  private static Stack cluster;
  private static BrokerControl control;

  @BeforeAll
  static void start() {
    cluster =
        Rig.start(
            "partition",
            request -> request.withNodes(3).withBrokerConfig(Map.of("net_ticktime", "12")));
    control = cluster.broker().orElseThrow();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Override
  Rig openRig() {
    return new Rig(cluster.openSandbox());
  }

  @Test
  void itLeavesAFollowerThatIsCutOffAndItsPublishesGoWithIt() {
    rig.declareQuorum(Map.of());
    rig.amqp(channel -> channel.queueDeclare("out", true, false, false, quorum()));
    Broker broker = rig.broker(everyNode(), rig.redisUrl());
    QueueSpec bound =
        new QueueSpec(QUEUE, quorum(), List.of()).boundTo(ExchangeSpec.topic("shop"), "order.*");
    QueueConsumer consumer = start(broker.consumer(bound));
    Publisher out = broker.publisher(Destination.queue("out"));
    out.publish(Outgoing.of("before")).orThrow();
    control.partitions().handOverQueues(rig.sandbox, consumersNode());

    movesOn(consumer, () -> out.publish(Outgoing.of("during")).orThrow());
  }

  @Test
  void itLeavesALeaderThatIsCutOffThoughThatStillListsIt() {
    Broker broker = rig.broker(everyNode(), rig.redisUrl());
    QueueConsumer consumer = start(broker.consumer(QueueSpec.quorum(QUEUE)));
    assertThat(control.leaderOf(rig.sandbox, QUEUE)).isEqualTo(consumersNode());

    movesOn(consumer, () -> {});
  }

  @Test
  void aUserWhoMayOnlyReadStaysUnderAMemoryAlarmAndStillNoticesAPartition() {
    rig.declareQuorum(Map.of());
    String user = rig.sandbox.user() + "-reader";
    cluster.management().put(Map.of("password", "pw", "tags", ""), "users/{}", user);
    Map<String, String> rights = Map.of("configure", "^$", "write", "^$", "read", "^orders$");
    cluster.management().put(rights, "permissions/{}/{}", rig.sandbox.vhost(), user);
    Broker broker =
        rig.broker(everyNode().replaceAll("//[^@]*@", "//" + user + ":pw@"), rig.redisUrl());
    QueueConsumer consumer = start(broker.consumer(QUEUE));
    List<String> connections = rig.connections();

    control.memoryAlarm(true);
    try {
      // Long enough for a probe to be sent and given up.
      await()
          .during(Duration.ofSeconds(6))
          .atMost(PATIENCE)
          .untilAsserted(() -> assertThat(rig.connections()).isEqualTo(connections));
    } finally {
      control.memoryAlarm(false);
    }
    assertThat(rig.states()).containsExactly(State.ONLINE);

    control.partitions().handOverQueues(rig.sandbox, consumersNode());
    movesOn(consumer, () -> {});
  }

  /** Its handlers wait for the cut, so none of their first acks can be committed. */
  private void movesOn(QueueConsumer consumer, Runnable onceMoved) {
    rig.publish(IDS);
    eventually(() -> assertThat(consumer.stats().held()).isPositive());
    NetworkSplit split = NetworkSplit.isolate(consumersNode(), NetworkSplit.Direction.BOTH);
    Partition partition = control.partitions().open(split).orElseThrow();
    try {
      partition.cut();
      gate.countDown();
      await()
          .atMost(PATIENCE.multipliedBy(2))
          .untilAsserted(() -> assertThat(rig.effects()).contains(IDS.get(IDS.size() - 1)));
      onceMoved.run();
      assertThat(partition.silentRoutes()).isEqualTo(split.blocked());
    } finally {
      partition.heal();
    }
    assertThat(rig.reasons()).anyMatch(reason -> reason.contains("cannot reach queue orders"));
    await()
        .atMost(PATIENCE.multipliedBy(4))
        .untilAsserted(
            () ->
                assertThat(rig.sandbox.queues())
                    .allMatch(queue -> !queue.name().equals(QUEUE) || queue.total() == 0));
    rig.assertEffects(consumer, IDS);
  }

  private QueueConsumer start(ConsumerBuilder consumer) {
    return consumer
        .prefetch(Prefetch.fixed(10))
        .onChange(rig.events::add)
        .start(Inbox.redis(), gated())
        .await(State.ONLINE, PATIENCE);
  }

  /** A probe that is under way shows as a subscription too, but on the same node. */
  private int consumersNode() {
    return control.partitions().consumerNodes(rig.sandbox).get(0);
  }

  private String everyNode() {
    return rig.sandbox.amqpNodes().stream()
        .map(node -> rig.sandbox.amqpUrl(node.address()))
        .collect(Collectors.joining(","));
  }

  private static Map<String, Object> quorum() {
    return Map.of("x-queue-type", "quorum");
  }
}

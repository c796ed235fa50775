package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LifecycleOnBrokerTest extends RigTestBase {
  @OnBothQueueTypes
  void goesOfflineAndOnlineWithoutARestart(QueueType type) {
    QueueConsumer consumer =
        rig.consumer(type).start(Inbox.redis(), APPEND).await(State.ONLINE, PATIENCE);

    consumer.goOffline("ops", "maintenance");
    consumer.await(State.OFFLINE, PATIENCE);
    rig.publish("a");
    assertThat(rig.consumers(QUEUE)).isZero();
    assertThat(rig.ready(QUEUE)).isOne();
    consumer.goOnline("dba", "done");
    rig.assertEffects(consumer, List.of("a"));
    consumer.close();

    assertThat(rig.events)
        .map(e -> e.to() + " " + e.operator() + " " + e.reason())
        .containsExactly(
            "ONLINE harrier subscribed",
            "DRAINING ops maintenance",
            "OFFLINE ops maintenance",
            "STARTING dba done",
            "ONLINE dba done",
            "DRAINING application closed",
            "STOPPED application closed");
  }

  @OnBothQueueTypes
  void aDegradedConsumerHoldsOneMessage(QueueType type) {
    QueueConsumer consumer =
        rig.consumer(type).start(Inbox.redis(), gated()).await(State.ONLINE, PATIENCE);
    consumer.degrade("ops", "overloaded");
    consumer.await(State.DEGRADED, PATIENCE);
    rig.publish(ids(0, 10));
    eventually(
        () -> assertThat(List.of(consumer.stats().held(), rig.ready(QUEUE))).containsExactly(1, 9));

    consumer.goOnline("ops", "better");
    eventually(() -> assertThat(consumer.stats().held()).isEqualTo(10));
    gate.countDown();

    rig.assertEffects(consumer, ids(0, 10));
    assertThat(consumer.stats().received()).isEqualTo(10);
  }

  @Test
  void canStartOffline() {
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM).initiallyOffline().start(Inbox.redis(), APPEND);
    Roster roster = rig.own(Roster.open(rig.redisUrl()));
    eventually(
        () -> assertThat(roster.instances()).map(Presence::state).containsExactly(State.OFFLINE));
    assertThat(rig.consumers(QUEUE)).isZero();

    consumer.goOnline("ops", "canary");
    rig.publish("a");
    rig.assertEffects(consumer, List.of("a"));
  }

  @OnBothQueueTypes
  void aSlowHandlerHoldsBackNoOtherAndIsNotAckedWithThem(QueueType type) {
    Broker broker = rig.broker();
    QueueConsumer consumer =
        rig.consumer(broker, type)
            .concurrency(4)
            .start(
                Inbox.redis(),
                message -> (message.id().equals("m3") ? gated() : APPEND).handle(message));
    rig.publish(ids(0, 300));
    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(299));

    eventually(
        () ->
            assertThat(rig.sandbox.queues())
                .filteredOn(queue -> queue.name().equals(QUEUE))
                .singleElement()
                .matches(queue -> queue.unacknowledged() == 1 && queue.ready() == 0));
    gate.countDown();
    rig.assertEffects(consumer, ids(0, 300));
    assertThat(rig.states()).containsExactly(State.ONLINE);
  }

  @OnBothQueueTypes
  void adaptivePrefetchFollowsTheBacklog(QueueType type) {
    QueueConsumer consumer =
        rig.consumer(type)
            .prefetch(Prefetch.adaptive(1, 8))
            .start(Inbox.redis(), gated())
            .await(State.ONLINE, PATIENCE);
    assertThat(consumer.stats().prefetch()).isOne();

    rig.publish(ids(0, 100));
    eventually(() -> assertThat(consumer.stats().prefetch()).isGreaterThanOrEqualTo(5));
    eventually(() -> assertThat(consumer.stats().stalled()).isGreaterThan(Duration.ofMillis(3500)));
    assertThat(consumer.stats().held())
        .as("successive subscriptions do not pile up")
        .isEqualTo(1 + 5);
    gate.countDown();
    eventually(() -> assertThat(consumer.stats().prefetch()).isBetween(1, 3));

    rig.assertEffects(consumer, ids(0, 100));
    assertThat(consumer.stats().received()).isEqualTo(100);
    assertThat(rig.states()).containsExactly(State.ONLINE);
  }
}

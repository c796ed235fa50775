package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

class DrainTest extends RigTestBase {
  @OnBothQueueTypes
  void aDrainFinishesAFullPrefetchAndNothingIsDeliveredAgain(QueueType type) {
    QueueConsumer consumer =
        rig.consumer(type).start(Inbox.redis(), gated()).await(State.ONLINE, PATIENCE);
    rig.publish(ids(0, 130));
    eventually(() -> assertThat(consumer.stats().held()).isEqualTo(100));

    consumer.stop("ops", "deploy");
    assertThat(consumer.state()).isEqualTo(State.DRAINING);
    eventually(() -> assertThat(consumer.stats().stalled()).isGreaterThan(Duration.ofMillis(300)));
    assertThat(consumer.isLive()).isTrue();
    assertThat(consumer.isReady()).isFalse();
    gate.countDown();
    consumer.await(State.STOPPED, PATIENCE);

    assertThat(rig.effects()).isEqualTo(ids(0, 100));
    assertThat(rig.take(QUEUE)).hasSize(30).noneMatch(got -> got.getEnvelope().isRedeliver());
  }

  @OnBothQueueTypes
  void restartsAtFullSpeedWithConcurrentHandlersLoseNoAck(QueueType type) {
    rig.broker().declare(type.spec(QUEUE));
    rig.publish(ids(0, 6000));
    Set<String> handled = ConcurrentHashMap.newKeySet();
    List<String> again = new CopyOnWriteArrayList<>();
    Handler handler =
        message -> {
          LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(2_000_000));
          if (!handled.add(message.id())) {
            again.add(message.id() + " lost its ack");
          } else if (message.redelivered()) {
            again.add(message.id() + " was left behind");
          }
        };
    for (int restart = 0; restart < 6; restart++) {
      try (Broker broker = rig.broker()) {
        QueueConsumer consumer = broker.consumer(QUEUE).concurrency(8).start(Inbox.none(), handler);
        eventually(() -> assertThat(consumer.stats().received()).isPositive());
      }
    }

    assertThat(again).isEmpty();
    eventually(() -> assertThat(rig.ready(QUEUE)).isEqualTo(6000 - handled.size()));
  }

  @OnBothQueueTypes
  void whatWouldNotFitTheDeadlineIsHandedBackEarly(QueueType type) {
    ConsumerBuilder builder =
        rig.consumer(type).concurrency(2).drainDeadline(Duration.ofSeconds(3));
    rig.publish(ids(0, 50));
    QueueConsumer consumer =
        builder.start(
            Inbox.redis(),
            message -> {
              Thread.sleep(300);
              return APPEND.handle(message);
            });
    eventually(() -> assertThat(consumer.stats().applied()).isPositive());

    consumer.stop("ops", "deploy");
    eventually(() -> assertThat(rig.ready(QUEUE)).isGreaterThan(20));
    assertThat(consumer.state()).isEqualTo(State.DRAINING);
    consumer.await(State.STOPPED, PATIENCE);

    assertThat(consumer.stats().overruns()).isZero();
    assertThat(Stream.concat(rig.effects().stream(), rig.takeIds(QUEUE).stream()))
        .containsExactlyInAnyOrderElementsOf(ids(0, 50));
  }

  @OnBothQueueTypes
  void aHandlerThatOverrunsTheDrainIsReportedAndItsMessageKept(QueueType type) {
    QueueConsumer consumer =
        rig.consumer(type).drainDeadline(Duration.ofSeconds(1)).start(Inbox.redis(), gated());
    rig.publish("slow", "waiting");
    eventually(() -> assertThat(consumer.stats().held()).isEqualTo(2));

    assertThat(Rig.timed(consumer::close)).isLessThan(Duration.ofSeconds(2));
    eventually(
        () ->
            assertThat(rig.reasons())
                .contains("the handler of message slow overran the drain's deadline"));
    eventually(() -> assertThat(rig.ready(QUEUE)).isEqualTo(2));
    assertThat(rig.effects()).isEmpty();
  }
}

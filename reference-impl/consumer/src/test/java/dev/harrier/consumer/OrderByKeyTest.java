package dev.harrier.consumer;

import static dev.harrier.consumer.KeyedMessages.HEADER;
import static dev.harrier.consumer.KeyedMessages.assertInOrder;
import static dev.harrier.consumer.KeyedMessages.ids;
import static dev.harrier.consumer.KeyedMessages.publish;
import static dev.harrier.consumer.KeyedMessages.queue;
import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.wire.Link;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class OrderByKeyTest extends RigTestBase {
  private static final Retry IN_AN_HOUR = new Retry(0, 5, Duration.ofHours(1), 1);

  private final List<String> effects = new CopyOnWriteArrayList<>();
  private final Handler record = message -> effects.add(message.id());

  @Test
  void sixtyFourKeysRunAtOnce() {
    CountDownLatch all = new CountDownLatch(64);
    ordered(rig.broker(), QueueType.CLASSIC)
        .concurrency(64)
        .start(
            Inbox.none(),
            message -> {
              all.countDown();
              all.await();
              record.handle(message);
            });

    publish(rig, ids(64, 5));

    awaitInOrder(ids(64, 5));
  }

  @OnBothQueueTypes
  void aKeyWaitsThroughItsRetriesAndGoesOnAfterParking(QueueType type) {
    Broker broker = rig.broker();
    List<Integer> attempts = new CopyOnWriteArrayList<>();
    QueueConsumer consumer =
        ordered(broker, type)
            .retry(new Retry(1, 2, Duration.ofMillis(50), 1))
            .start(
                Inbox.redis(),
                message -> {
                  if (message.id().equals("k0-1")) {
                    attempts.add(message.attempt());
                    assertThat(rig.effects()).doesNotContain("k0-2");
                    throw new IllegalStateException("poison");
                  }
                  if (message.id().equals("k1-1") && message.attempt() < 4) {
                    throw new IllegalStateException("flaky");
                  }
                  // The script refuses this write, so the message fails only at its commit.
                  boolean badWrite = message.id().equals("k2-3") && message.attempt() < 4;
                  return badWrite
                      ? RedisEffects.create().incrBy("effects", 1)
                      : APPEND.handle(message);
                });
    publish(rig, ids(4, 20));

    List<String> healthy = ids(4, 20).stream().filter(id -> !id.equals("k0-1")).toList();
    rig.assertEffects(consumer, healthy);
    assertInOrder(rig.effects(), healthy);
    assertThat(attempts).containsExactly(1, 2, 3, 4);
    assertThat(consumer.stats().retried()).isEqualTo(9);
    assertThat(broker.parked(QUEUE).list(9))
        .map(parked -> parked.message().id() + " " + parked.failures() + " " + parked.cause())
        .containsExactly("k0-1 4 java.lang.IllegalStateException: poison");
  }

  @OnBothQueueTypes
  void aFailingKeyHoldsBackNoOtherUntilItFillsThePrefetch(QueueType type) {
    QueueConsumer consumer =
        ordered(rig.broker(), type)
            .concurrency(1)
            .prefetch(Prefetch.fixed(10))
            .retry(IN_AN_HOUR)
            .start(Inbox.none(), failing("bad-0"));
    publish(rig, List.of("bad-0", "bad-1", "bad-2", "bad-3", "bad-4"));
    publish(rig, ids(3, 20));
    awaitInOrder(ids(3, 20));
    assertThat(consumer.problem()).isEmpty();

    publish(rig, List.of("bad-5", "bad-6", "bad-7", "bad-8", "bad-9"));

    eventually(() -> assertThat(consumer.problem().orElse("")).contains("prefetch is full"));
    assertThat(consumer.isReady()).isFalse();
    assertThat(consumer.isLive()).isTrue();
  }

  @OnBothQueueTypes
  void afterAResetAKeyWaitsForItsOldHandler(QueueType type) {
    Link wire = rig.amqpWire();
    AtomicBoolean first = new AtomicBoolean(true);
    QueueConsumer consumer =
        ordered(rig.brokerVia(wire), type)
            .start(
                Inbox.none(),
                message -> {
                  if (message.id().equals("k0-0") && first.getAndSet(false)) {
                    gate.await();
                  }
                  record.handle(message);
                });
    publish(rig, ids(1, 3));
    eventually(() -> assertThat(first).isFalse());

    wire.network().reset();
    eventually(() -> assertThat(consumer.stats().received()).isEqualTo(6));
    publish(rig, List.of("other-0"));
    awaitInOrder(List.of("other-0"));
    gate.countDown();

    awaitInOrder(List.of("other-0", "k0-0", "k0-0", "k0-1", "k0-2"));
  }

  /** A quorum queue would reorder these if a subscription took only part of what had returned. */
  @OnBothQueueTypes
  void resetsInARowKeepTheOrderAndTheAttemptCount(QueueType type) {
    Link wire = rig.amqpWire();
    List<Integer> attempts = new CopyOnWriteArrayList<>();
    QueueConsumer consumer =
        ordered(rig.brokerVia(wire), type)
            .prefetch(Prefetch.fixed(20))
            .retry(IN_AN_HOUR)
            .start(
                Inbox.redis(),
                message -> {
                  if (message.id().equals("k0-0")) {
                    attempts.add(message.attempt());
                    assertThat(message.attempt()).isEqualTo(4);
                  }
                  return APPEND.handle(message);
                });
    publish(rig, ids(3, 40));

    for (int resets = 0; resets < 3; resets++) {
      long failures = resets + 1;
      eventually(() -> assertThat(consumer.stats().retried()).isEqualTo(failures));
      eventually(() -> assertThat(consumer.problem().orElse("")).contains("prefetch is full"));
      wire.network().reset();
    }

    rig.assertEffects(consumer, ids(3, 40));
    assertInOrder(rig.effects(), ids(3, 40));
    assertThat(attempts).containsExactly(1, 2, 3, 4);
  }

  @Test
  void aKeyWaitsForAHandlerThatIgnoresItsTimeout() {
    Semaphore release = new Semaphore(0);
    QueueConsumer consumer =
        ordered(rig.broker(), QueueType.CLASSIC)
            .handlerTimeout(Duration.ofSeconds(1))
            .start(
                Inbox.none(),
                message -> {
                  if (message.id().equals("k0-0") && message.attempt() == 1) {
                    release.acquireUninterruptibly();
                  }
                  record.handle(message);
                });
    publish(rig, ids(1, 2));
    eventually(() -> assertThat(consumer.stats().retried()).isOne());
    publish(rig, List.of("other-0"));
    awaitInOrder(List.of("other-0"));

    release.release();

    awaitInOrder(List.of("other-0", "k0-0", "k0-0", "k0-1"));
  }

  @OnBothQueueTypes
  void aDrainUnderABacklogFinishesWhatItHoldsAndTheStandbyGoesOn(QueueType type) {
    Handler slow =
        message -> {
          gate.await();
          Thread.sleep(2);
          record.handle(message);
        };
    QueueConsumer active = online(ordered(rig.broker(), type).prefetch(Prefetch.fixed(100)), slow);
    QueueConsumer standby =
        online(ordered(rig.broker(), type).prefetch(Prefetch.fixed(100)), record);
    publish(rig, ids(4, 100));
    eventually(() -> assertThat(active.stats().held()).isEqualTo(100));

    active.goOffline("test", "hand over");
    gate.countDown();

    awaitInOrder(ids(4, 100));
    assertThat(active.stats().applied()).isGreaterThanOrEqualTo(100);
    assertThat(standby.stats().applied()).isPositive();
  }

  @OnBothQueueTypes
  void aDrainHandsAFailingKeyToTheStandbyInOrder(QueueType type) {
    QueueConsumer active = online(ordered(rig.broker(), type).retry(IN_AN_HOUR), failing("k0-2"));
    QueueConsumer standby = online(ordered(rig.broker(), type), record);
    publish(rig, ids(4, 30));
    eventually(() -> assertThat(effects).hasSize(92));

    assertThat(Rig.timed(active::close)).isLessThan(Duration.ofSeconds(10));

    awaitInOrder(ids(4, 30));
    eventually(() -> assertThat(standby.stats().applied()).isEqualTo(28));
  }

  @Test
  void aDrainInterruptsAHandlerBeforeTheStandbyStartsOnItsKey() {
    CountDownLatch running = new CountDownLatch(1);
    QueueConsumer active =
        online(
            ordered(rig.broker(), QueueType.QUORUM).drainDeadline(Duration.ofSeconds(1)),
            message -> {
              try {
                running.countDown();
                gate.await();
              } finally {
                effects.add("k0-interrupted");
              }
            });
    online(ordered(rig.broker(), QueueType.QUORUM), record);
    publish(rig, ids(1, 2));
    eventually(() -> assertThat(running.getCount()).isZero());

    active.close();

    awaitInOrder(List.of("k0-interrupted", "k0-0", "k0-1"));
  }

  @Test
  void aDegradedConsumerRunsOneAtATimeAndKeepsItsSubscription() {
    QueueConsumer consumer =
        online(
            ordered(rig.broker(), QueueType.CLASSIC),
            message -> {
              Thread.sleep(message.id().startsWith("k0") ? 5 : 0);
              record.handle(message);
            });
    consumer.degrade("test", "less load");
    consumer.await(State.DEGRADED, PATIENCE);

    publish(rig, ids(4, 10));

    eventually(() -> assertThat(effects).isEqualTo(ids(4, 10)));
    assertThat(consumer.stats().prefetch()).isEqualTo(1000);
  }

  @Test
  void aMessageWhoseKeyCannotBeReadIsParkedAndThoseWithNoneShareOne() {
    Broker broker = rig.broker();
    QueueConsumer consumer =
        online(
            ordered(broker, QueueType.CLASSIC)
                .orderBy(message -> message.text().charAt(0) == '-' ? null : message.text()),
            message -> {
              Thread.sleep(message.id().equals("k0-0") ? 50 : 0);
              record.handle(message);
            });

    rig.send(
        QUEUE,
        List.of(
            Outgoing.of("").withId("empty"),
            Outgoing.of("-").withId("k0-0"),
            Outgoing.of("-").withId("k0-1")));

    awaitInOrder(ids(1, 2));
    assertThat(consumer.stats().parked()).isOne();
    assertThat(broker.parked(QUEUE).list(1).get(0).cause())
        .contains("orderBy found no key", "StringIndexOutOfBounds");
  }

  @Test
  void aHeaderOfBytesIsAKeyByItsContent() {
    Outgoing sent = Outgoing.of("").withHeader(HEADER, "zoë".getBytes(UTF_8));
    Message message = new Message("a", sent.body(), sent.properties(), "", "", 1, false);

    assertThat(message.header(HEADER)).contains("zoë");
  }

  @Test
  void whatCannotKeepOrderIsRefused() {
    Broker broker = rig.broker();
    ConsumerBuilder shared = broker.consumer(QueueSpec.quorum(QUEUE)).orderByHeader(HEADER);
    ConsumerBuilder adaptive = broker.consumer(QUEUE).orderByHeader(HEADER);
    adaptive.prefetch(Prefetch.adaptive());

    assertThatThrownBy(() -> shared.start(Inbox.none(), record))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("orders", "withSingleActiveConsumer()");
    assertThatThrownBy(() -> adaptive.start(Inbox.none(), record))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Prefetch.fixed(n)");
  }

  private static ConsumerBuilder ordered(Broker broker, QueueType type) {
    broker.declare(queue(type));
    return broker.consumer(queue(type)).concurrency(8).orderByHeader(HEADER);
  }

  private static QueueConsumer online(ConsumerBuilder builder, Handler handler) {
    return builder.start(Inbox.none(), handler).await(State.ONLINE, PATIENCE);
  }

  private Handler failing(String id) {
    return message -> {
      if (message.id().equals(id)) {
        throw new IllegalStateException("no stock");
      }
      record.handle(message);
    };
  }

  private void awaitInOrder(List<String> expected) {
    eventually(() -> assertThat(effects).hasSizeGreaterThanOrEqualTo(expected.size()));
    assertInOrder(effects, expected);
  }
}

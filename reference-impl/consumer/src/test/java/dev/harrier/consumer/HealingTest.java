package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.wire.Link;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class HealingTest extends RigTestBase {
  @OnBothQueueTypes
  void aDeletedQueueIsConsumedAgainOnceItIsBackAndSiblingsSeeNothing(QueueType type) {
    Broker broker = rig.broker();
    List<AuditEvent> siblingEvents = new CopyOnWriteArrayList<>();
    QueueConsumer sibling =
        broker
            .consumer(type.spec("other"))
            .onChange(siblingEvents::add)
            .start(Inbox.redis(), APPEND)
            .await(State.ONLINE, PATIENCE);
    AtomicInteger built = new AtomicInteger();
    QueueConsumer consumer =
        rig.consumer(broker, type).startFrom(Inbox.redis(), counting(built, gated()));
    rig.publish("held-1", "held-2");
    eventually(() -> assertThat(consumer.stats().held()).isEqualTo(2));
    List<String> connections = rig.connections();

    rig.sandbox.deleteQueue(QUEUE);
    eventually(
        () -> assertThat(consumer.problem().orElse("")).contains("queue orders does not exist"));
    assertThat(consumer.state()).isEqualTo(State.RECOVERING);
    assertThat(consumer.isLive()).isTrue();
    broker.declare(type.spec(QUEUE));
    eventually(() -> assertThat(consumer.problem().orElse("")).contains("finishing what it holds"));
    gate.countDown();
    rig.publish("other", List.of("sibling"));
    rig.publish("after");

    rig.assertEffects(consumer, List.of("held-1", "held-2", "sibling", "after"));
    assertThat(built).as("handlers built, one for each channel").hasValue(2);
    assertThat(rig.connections()).hasSize(1).isEqualTo(connections);
    assertThat(siblingEvents).map(AuditEvent::to).containsExactly(State.ONLINE);
    assertThat(sibling.stats().applied()).isOne();
  }

  @OnBothQueueTypes
  void aConsumerThatOwnsItsQueueDeclaresItAgain(QueueType type) {
    QueueConsumer consumer =
        rig.broker()
            .consumer(type.spec(QUEUE))
            .onChange(rig.events::add)
            .start(Inbox.redis(), APPEND)
            .await(State.ONLINE, PATIENCE);

    rig.amqp(channel -> channel.queueDelete(QUEUE));

    eventually(
        () ->
            assertThat(rig.states()).containsExactly(State.ONLINE, State.RECOVERING, State.ONLINE));
    rig.publish("a");
    rig.assertEffects(consumer, List.of("a"));
  }

  @OnBothQueueTypes
  void aDeadChannelsDeliveriesAreDroppedAndTheHandlerIsRebuilt(QueueType type) {
    Link wire = rig.amqpWire();
    AtomicInteger built = new AtomicInteger();
    AtomicInteger calls = new AtomicInteger();
    RedisHandler handler =
        message -> {
          calls.incrementAndGet();
          return gated().handle(message);
        };
    QueueConsumer consumer =
        rig.consumer(rig.brokerVia(wire), type).startFrom(Inbox.redis(), counting(built, handler));
    rig.publish(ids(0, 50));
    eventually(() -> assertThat(consumer.stats().held()).isEqualTo(50));

    wire.network().reset();
    eventually(() -> assertThat(consumer.stats().received()).isEqualTo(100));
    gate.countDown();

    rig.assertEffects(consumer, ids(0, 50));
    assertThat(calls.get()).isBetween(50, 51);
    assertThat(built).hasValue(2);
    assertThat(rig.states()).containsExactly(State.ONLINE, State.RECOVERING, State.ONLINE);
  }

  @OnBothQueueTypes
  void aStuckHandlerIsReplacedAndItsLateResultIgnored(QueueType type) {
    Semaphore deaf = new Semaphore(0);
    QueueConsumer consumer =
        rig.consumer(type)
            .handlerTimeout(Duration.ofMillis(500))
            .start(
                Inbox.redis(),
                message -> {
                  if (message.id().equals("m0") && message.attempt() == 1) {
                    deaf.acquireUninterruptibly();
                    return RedisEffects.create().rpush("effects", "late");
                  }
                  return APPEND.handle(message);
                });
    rig.publish(ids(0, 5));
    rig.assertEffects(consumer, ids(0, 5));
    deaf.release();

    assertThat(rig.reasons()).contains("the handler of message m0 overran its timeout of 500 ms");
    assertThat(consumer.stats().retried()).isOne();
    rig.publish("m5");
    rig.assertEffects(consumer, ids(0, 6));
    assertThat(consumer.isLive()).isTrue();
  }

  @Test
  void aDrainWithNoConnectionStillGivesARunningHandlerItsTime() {
    Link wire = rig.amqpWire();
    CountDownLatch running = new CountDownLatch(1);
    AtomicBoolean finished = new AtomicBoolean();
    QueueConsumer consumer =
        rig.consumer(rig.brokerVia(wire), QueueType.CLASSIC)
            .start(
                Inbox.none(),
                message -> {
                  running.countDown();
                  gate.await();
                  Thread.sleep(300);
                  finished.set(true);
                });
    rig.publish("a");
    eventually(() -> assertThat(running.getCount()).isZero());
    wire.network().refuse();
    consumer.await(State.RECOVERING, PATIENCE);

    gate.countDown();
    consumer.close();

    assertThat(finished).isTrue();
  }

  @Test
  void startUpWaitsForABrokerThatIsNotUpYet() {
    Link wire = rig.amqpWire();
    wire.network().refuse();
    QueueConsumer consumer =
        rig.brokerVia(wire).consumer(QueueSpec.quorum(QUEUE)).start(Inbox.redis(), APPEND);
    eventually(
        () -> assertThat(consumer.problem().orElse("")).contains("cannot connect to 127.0.0.1"));
    assertThat(consumer.state()).isEqualTo(State.STARTING);

    wire.network().accept();

    assertThat(consumer.await(State.ONLINE, PATIENCE).isReady()).isTrue();
  }

  @Test
  void anotherAddressTakesOver() {
    List<Link> nodes = List.of(rig.amqpWire(), rig.amqpWire());
    Broker broker =
        rig.broker(rig.amqpUrl(nodes.get(0)) + " , " + rig.amqpUrl(nodes.get(1)), rig.redisUrl());
    QueueConsumer consumer =
        rig.consumer(broker, QueueType.QUORUM)
            .start(Inbox.redis(), APPEND)
            .await(State.ONLINE, PATIENCE);

    nodes.stream()
        .filter(node -> node.connections() > 0)
        .findFirst()
        .orElseThrow()
        .network()
        .refuse();
    rig.publish("a");

    rig.assertEffects(consumer, List.of("a"));
    assertThat(rig.states()).containsExactly(State.ONLINE, State.RECOVERING, State.ONLINE);
  }

  @Test
  void oneBrokersOutageDoesNotDelayAnother() {
    Link wire = rig.amqpWire();
    wire.network().stall();
    Broker down = rig.own(Broker.builder("east").uris(rig.amqpUrl(wire)).build());
    Broker up = rig.own(Broker.builder("west").uris(rig.amqpUrl()).redis(rig.redisUrl()).build());
    QueueConsumer waiting = down.consumer(QUEUE).start(Inbox.none(), message -> {});
    CompletableFuture<Receipt> pending =
        down.publisher(Destination.queue(QUEUE)).publishAsync(Outgoing.of("x"));

    QueueConsumer consumer = rig.consumer(up, QueueType.CLASSIC).start(Inbox.redis(), APPEND);
    up.publisher(Destination.queue(QUEUE)).publish(Outgoing.of("a").withId("a")).orThrow();

    rig.assertEffects(consumer, List.of("a"));
    assertThat(waiting.state()).isEqualTo(State.STARTING);
    assertThat(pending).isNotDone();
    assertThat(rig.connections())
        .map(name -> name.split("@")[0])
        .containsExactlyInAnyOrder("west/consume", "west/publish");
    wire.network().resume();
  }

  private static Supplier<RedisHandler> counting(AtomicInteger built, RedisHandler handler) {
    return () -> {
      built.incrementAndGet();
      return handler;
    };
  }
}

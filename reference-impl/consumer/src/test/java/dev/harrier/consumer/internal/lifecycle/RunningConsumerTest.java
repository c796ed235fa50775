package dev.harrier.consumer.internal.lifecycle;

import static dev.harrier.consumer.internal.link.FakeBroker.PARKED;
import static dev.harrier.consumer.internal.link.FakeBroker.PATIENCE;
import static dev.harrier.consumer.internal.link.FakeBroker.QUEUE;
import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static dev.harrier.consumer.internal.link.FakeBroker.stays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Prefetch;
import dev.harrier.consumer.RefusedException;
import dev.harrier.consumer.State;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.presence.AuditTrail;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Target;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.work.FakeStore;
import dev.harrier.consumer.internal.work.HandlerConfig;
import dev.harrier.consumer.internal.work.InMemory;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunningConsumerTest extends InMemory {
  private final List<State> states = new CopyOnWriteArrayList<>();
  private CountDownLatch ordersKnown = new CountDownLatch(0);

  @Test
  void itGoesWhereItIsAskedAndConsumesOnlyWhileSubscribed() {
    RunningConsumer consumer =
        consume(
            ConsumerConfigs.of(null, Prefetch.fixed(5), LONG, true),
            handling(1, LONG, this::gated));
    broker.publish("a");
    stays(() -> assertThat(broker.frames).isEmpty());
    assertThat(List.of(consumer.isLive(), consumer.isReady(), consumer.hasEnded()))
        .containsExactly(true, false, false);

    consumer.degrade("ops", "careful");
    assertThat(consumer.await(State.DEGRADED, PATIENCE).stats().prefetch()).isOne();
    assertThat(consumer.isReady()).isTrue();
    assertThat(consumer.problem()).isEmpty();
    eventually(() -> assertThat(broker.acked).containsExactly("a"));
    consumer.goOffline("ops", "upgrade");
    assertThat(consumer.await(State.OFFLINE, PATIENCE).stats().prefetch()).isZero();
    consumer.goOnline("ops", "done");
    consumer.await(State.ONLINE, PATIENCE);
    consumer.obey(
        new Order(
            new Target(Target.Reach.GROUP, "group", ""),
            State.STOPPED,
            "exit",
            "ops",
            "over",
            Duration.ZERO,
            7,
            true));
    consumer.seen(7);

    eventually(() -> assertThat(consumer.hasEnded()).isTrue());
    assertThat(consumer.isLive()).isFalse();
    assertThat(consumer.presence())
        .extracting("state", "goal", "applied", "order")
        .containsExactly(State.STOPPED, State.STOPPED, 1L, 7L);
    assertThat(store.closed).isTrue();
    assertThat(states)
        .extracting(State::name)
        .containsExactly(
            "STARTING",
            "DEGRADED",
            "DRAINING",
            "OFFLINE",
            "STARTING",
            "ONLINE",
            "DRAINING",
            "STOPPED");
    assertThatThrownBy(() -> consumer.await(State.ONLINE, LONG))
        .isInstanceOf(UnavailableException.class)
        .hasMessage("consumer one is STOPPED, not ONLINE");
  }

  @Test
  void eachMessagesHandlingTimeIsReported() {
    List<Long> times = new CopyOnWriteArrayList<>();
    online(handling(1, LONG, this::gated)).onHandled(times::add);

    broker.publish("a", "b");

    eventually(() -> assertThat(times).hasSize(2).allMatch(nanos -> nanos > 0));
  }

  @Test
  void itDoesNotSubscribeBeforeItKnowsItsOrders() {
    ordersKnown = new CountDownLatch(1);
    RunningConsumer consumer = consume(ConsumerConfigs.usual(), handling(1, LONG, this::gated));
    stays(() -> assertThat(broker.frames).isEmpty());

    consumer.goOffline("ops", "a standing order");

    consumer.await(State.OFFLINE, PATIENCE);
    assertThat(broker.frames).isEmpty();
  }

  @Test
  void itKeepsTheProcessAliveAndHasASayInNewSettings() {
    CompletableFuture<Thread> subscriber = new CompletableFuture<>();
    broker.before("basicConsume", () -> subscriber.complete(Thread.currentThread()));
    CompletableFuture.runAsync(() -> online(handling(1, LONG, this::gated)), InMemory::start)
        .join();
    assertThat(subscriber.join().isDaemon()).isFalse();
    AmqpConnection first = broker.link();
    CompletableFuture<AmqpConnection> duringTrial = new CompletableFuture<>();
    broker.before("basicConsume", () -> duringTrial.complete(broker.link()));

    broker.changeSettings();

    assertThat(duringTrial).succeedsWithin(PATIENCE).isSameAs(first);
  }

  @Test
  void closeReturnsOnlyOnceWhatWasHeldIsAcknowledged() {
    RunningConsumer consumer = online(handling(2, LONG, this::gated));
    broker.publish("slow");
    assertThat(consumer.stats().held()).isOne();
    assertThat(consumer.queue()).isEqualTo(QUEUE);
    broker.before("basicCancel", gate::countDown);

    assertThat(CompletableFuture.runAsync(consumer::close, InMemory::start))
        .succeedsWithin(PATIENCE);

    assertThat(broker.acked).containsExactly("slow");
    assertThat(states).endsWith(State.STOPPED);
  }

  @Test
  void aStuckHandlerMakesItNotLiveUnlessItIsDraining() {
    broker.publish("slow");
    RunningConsumer consumer = online(handling(1, Duration.ofNanos(1), this::deaf));
    eventually(() -> assertThat(store.handled).hasSize(1));

    consumer.watchHandlers();

    assertThat(consumer.isLive() || consumer.isReady()).isFalse();
    assertThat(consumer.problem()).contains("a handler is stuck");
    eventually(() -> assertThat(store.handled).hasSize(2));
    consumer.goOffline("ops", "stuck");
    assertThat(consumer.isLive()).isTrue();
  }

  @Test
  void anOutageOfTheStoreLeavesItLiveButNotReady() {
    store.beforeCommit = FakeStore::fail;
    broker.publish("a");
    RunningConsumer consumer = online(handling(1, LONG, this::gated));

    eventually(() -> assertThat(consumer.problem()).contains("the store is down"));

    assertThat(List.of(consumer.isLive(), consumer.isReady())).containsExactly(true, false);
    store.beforeCommit = () -> {};
  }

  @Test
  void aRefusalEndsTheWaitAtOnce() {
    broker.dialFailure = new RefusedException("wrong login", null);
    RunningConsumer consumer = consume(ConsumerConfigs.usual(), handling(1, LONG, this::gated));

    assertThat(
            CompletableFuture.runAsync(() -> consumer.await(State.ONLINE, LONG), InMemory::start))
        .failsWithin(PATIENCE)
        .withThrowableThat()
        .havingCause()
        .isInstanceOf(RefusedException.class)
        .withMessage("consumer one is STARTING, not ONLINE: wrong login");
  }

  @Test
  void aConsumerWhoseThreadDiesHoldsNothingAndIsNotLive() {
    broker.publish("slow");
    broker.before(
        "asyncCompletableRpc",
        () -> {
          throw new OutOfMemoryError("planted by a test");
        });

    RunningConsumer consumer = consume(ConsumerConfigs.usual(), handling(1, LONG, this::gated));

    eventually(() -> assertThat(consumer.hasEnded()).isTrue());
    assertThat(consumer.isLive()).isFalse();
    assertThat(broker.ready()).containsExactly("slow");
    eventually(() -> assertThat(broker.openChannels()).isZero());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void whateverFailsEachAckFollowsAnEffectOrACopyAndNoMessageIsLost(int seed) {
    Random random = new Random(seed);
    List<String> all = List.of(ids(80));
    Set<String> failOnce = random.ints(10, 0, 80).mapToObj(all::get).collect(Collectors.toSet());
    Set<String> poison = random.ints(5, 0, 80).mapToObj(all::get).collect(Collectors.toSet());
    List<String> healthy = all.stream().filter(id -> !poison.contains(id)).toList();
    int losesChannel = random.nextInt(80);
    int losesReply = random.nextInt(4);
    AtomicInteger calls = new AtomicInteger();
    AtomicInteger commits = new AtomicInteger();
    store.afterCommit =
        () -> {
          if (commits.getAndIncrement() == losesReply) {
            FakeStore.fail();
          }
        };
    broker.onAck =
        id ->
            assertThat(
                    store.applied.contains(id)
                        || broker.copies.stream().anyMatch(copy -> copy.startsWith(id + " to ")))
                .as("%s was acknowledged early", id)
                .isTrue();
    broker.publish(ids(80));
    broker.publish(ids(20));

    consume(
        ConsumerConfigs.usual(),
        handling(
            1 + seed,
            LONG,
            message -> {
              if (calls.getAndIncrement() == losesChannel) {
                broker.closeChannels();
              }
              assertThat(poison).doesNotContain(message.id());
              assertThat(message.attempt() == 1 && failOnce.contains(message.id())).isFalse();
              return store.stage(message);
            }));

    eventually(() -> assertThat(broker.isEmpty()).isTrue());
    assertThat(store.applied).containsExactlyInAnyOrderElementsOf(healthy);
    assertThat(broker.copies.stream().filter(copy -> copy.endsWith(PARKED)))
        .hasSameElementsAs(poison.stream().map(id -> id + " to " + PARKED).toList());
  }

  private void hearSlowly(AuditEvent event) {
    Threads.sleep(Duration.ofMillis(event.to() == State.STOPPED ? 50 : 0));
    states.add(event.to());
  }

  private RunningConsumer online(HandlerConfig<?> handling) {
    RunningConsumer consumer = consume(ConsumerConfigs.usual(), handling);
    consumer.await(State.ONLINE, PATIENCE);
    return consumer;
  }

  private RunningConsumer consume(ConsumerConfig config, HandlerConfig<?> handling) {
    AuditTrail trail = new AuditTrail(null, List.of(this::hearSlowly));
    RunningConsumer consumer =
        new RunningConsumer(
            config,
            handling,
            broker.connector,
            publishers,
            committers,
            () -> Long.MAX_VALUE,
            trail);
    endings.push(() -> consumer.stop("test", "over"));
    consumer.start(ordersKnown);
    return consumer;
  }
}

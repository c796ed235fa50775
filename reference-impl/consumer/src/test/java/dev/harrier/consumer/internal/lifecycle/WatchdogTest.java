package dev.harrier.consumer.internal.lifecycle;

import static dev.harrier.consumer.internal.link.FakeBroker.PARKED;
import static dev.harrier.consumer.internal.link.FakeBroker.PATIENCE;
import static dev.harrier.consumer.internal.link.FakeBroker.QUEUE;
import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.harrier.consumer.Load;
import dev.harrier.consumer.Prefetch;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.State;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.presence.AuditTrail;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.InMemory;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;

class WatchdogTest extends InMemory {
  private final WorkerPool<?> pool = pool(2, LONG, this::gated);
  private final List<State> states = new CopyOnWriteArrayList<>();
  private AuditedLifecycle status;
  private Watchdog watchdog;
  private State goal = State.ONLINE;

  @Test
  void itWaitsForTheBrokerAndThenForTheQueue() {
    broker.dialFailure = new UnavailableException("the broker is down");
    broker.queues.clear();
    watch(ConsumerConfigs.usual());
    checkUntil(() -> assertThat(watchdog.problem()).hasMessage("the broker is down"));
    broker.dialFailure = null;
    checkUntil(() -> assertThat(watchdog.problem()).hasMessageContaining("does not exist"));
    assertThat(state()).isEqualTo(State.STARTING);
    eventually(() -> assertThat(wakes).hasValue(1));

    broker.publish("slow");
    broker.queues.add(QUEUE);

    reach(State.ONLINE);
    assertThat(watchdog.problem()).isNull();
    assertThat(broker.queues).contains(PARKED);
    checkUntil(() -> assertThat(broker.frames).containsExactly("consume 1", "cancel", "consume 5"));
  }

  @Test
  void theQueuesForCopiesExistBeforeTheFirstDeliveryAndAreDeclaredAgainOnRequest() {
    broker.queues.clear();
    watch(ConsumerConfigs.of(QueueSpec.quorum(QUEUE), Prefetch.fixed(5), LONG, false));
    Set<String> atFirst = new HashSet<>();
    broker.before("basicConsume", () -> atFirst.addAll(broker.queues));
    reach(State.ONLINE);
    assertThat(atFirst).contains(QUEUE, QUEUE + ".dead", PARKED);

    broker.queues.remove(PARKED);
    watchdog.retryQueues().invalidate();
    watchdog.check(goal, pool);

    assertThat(broker.queues).contains(PARKED);
  }

  @Test
  void afterTheBrokersCancelWhatIsHeldIsFinishedBeforeTheNextSubscription() {
    online("slow");
    broker.cancelSubscriptions();

    checkUntil(
        () -> assertThat(watchdog.problem()).hasMessageContaining("finishing what it holds"));
    assertThat(state()).isEqualTo(State.RECOVERING);
    gate.countDown();

    reach(State.ONLINE);
    eventually(
        () ->
            assertThat(broker.frames)
                .containsSubsequence("consume 5", "ack 1", "close", "consume 5"));
  }

  @Test
  void aChannelThatFailedIsClosedAndReplaced() {
    online();
    ConsumerChannel first = watchdog.channel();
    broker.failNext("basicAck");
    broker.publish("a");
    eventually(() -> assertThat(first.isOpen()).isFalse());

    checkUntil(() -> assertThat(broker.acked).containsExactly("a"));

    assertThat(state()).isEqualTo(State.ONLINE);
    assertThat(store.applied).containsExactly("a");
    eventually(
        () -> assertThat(states).containsExactly(State.ONLINE, State.RECOVERING, State.ONLINE));
  }

  @Test
  void degradingChangesThePrefetchWithNoRedelivery() {
    online("slow", "slow 2", "c", "d", "e", "f", "g");
    goal = State.DEGRADED;
    broker.before(
        "basicCancel",
        () -> {
          gate.countDown();
          eventually(() -> assertThat(watchdog.channel().unfinished()).isZero());
        });

    reach(State.DEGRADED);

    assertThat(broker.frames).startsWith("consume 5", "cancel", "ack 5+", "consume 1");
    eventually(() -> assertThat(broker.acked).hasSize(7));
    assertThat(store.handled).hasSize(7);
  }

  @Test
  void newSettingsAreTriedAndThenDrainedOnto() {
    online("slow");
    AmqpConnection old = broker.link();
    broker.before("basicCancel", gate::countDown);
    broker.changeSettings();
    eventually(() -> assertThat(old.isSuperseded()).isTrue());

    watchdog.check(goal, pool);

    assertThat(watchdog.channel().link()).isSameAs(broker.link());
    assertThat(broker.frames).containsSubsequence("cancel", "ack 1", "close", "consume 5");
    eventually(() -> assertThat(states).containsExactly(State.ONLINE, State.ONLINE));
  }

  @Test
  void aConnectionThatCannotReadTheQueueIsRefusedOnlyByAConsumerThatWorks() {
    watch(ConsumerConfigs.usual());
    AmqpConnection link = broker.link();
    broker.failNext("basicConsume");
    watchdog.vet(link);
    broker.before("basicConsume", () -> {});
    reach(State.ONLINE);

    broker.failNext("basicConsume");
    assertThatThrownBy(() -> watchdog.vet(link)).hasMessageContaining("cannot consume");
    broker.queues.remove(QUEUE);
    assertThatThrownBy(() -> watchdog.vet(link)).hasMessageContaining("does not exist");
  }

  @Test
  void aSubscriptionThatTheBrokerKeepsNotListingIsMadeAgain() {
    broker.listsConsumers = false;
    Deadline thirdLook = Deadline.after(Duration.ofSeconds(2));
    online();

    await()
        .pollInSameThread()
        .atMost(PATIENCE.plusSeconds(2))
        .untilAsserted(
            () -> {
              watchdog.check(goal, pool);
              assertThat(broker.frames).containsExactly("consume 5", "cancel");
            });

    assertThat(thirdLook.passed()).isTrue();
    assertThat(state()).isEqualTo(State.RECOVERING);
    reach(State.ONLINE);
  }

  @Test
  void aMissingQueueHasNoConsumersAndThePollerAsksAgainOnANewChannel() throws IOException {
    QueuePoller poller = new QueuePoller(QUEUE, broker.link());
    broker.publish("a");
    broker.queues.remove(QUEUE);
    assertThat(poller.poll()).isNull();
    assertThat(poller.isOverdue()).isFalse();
    assertThat(poller.poll()).isEqualTo(new QueuePoller.Counts(0, 0));

    broker.queues.add(QUEUE);

    eventually(() -> assertThat(poller.poll()).isEqualTo(new QueuePoller.Counts(1, 0)));
  }

  @Test
  void anAdaptivePrefetchFollowsTheDepth() {
    watch(ConsumerConfigs.of(null, Prefetch.adaptive(1, 9), LONG, false));
    // None may finish, or its ack could reach the frames before they are checked.
    broker.publish(Stream.of(ids(21)).map(id -> "slow-" + id).toArray(String[]::new));

    checkUntil(() -> assertThat(broker.frames).containsExactly("consume 1", "cancel", "consume 5"));
  }

  @Test
  void aDrainLeavesNoChannelOpen() {
    online();

    watchdog.drain(pool, Deadline.now());

    assertThat(watchdog.channel()).isNull();
    eventually(() -> assertThat(broker.openChannels()).isZero());
  }

  private void watch(ConsumerConfig config) {
    AuditTrail trail = new AuditTrail(null, List.of(event -> states.add(event.to())));
    status = new AuditedLifecycle(config, trail, () -> new Load(0, Duration.ZERO, 0));
    watchdog = new Watchdog(config, broker.connector, status, wakes::incrementAndGet);
    broker.connector.add(watchdog);
  }

  private void online(String... ids) {
    watch(ConsumerConfigs.usual());
    reach(State.ONLINE);
    broker.publish(ids);
  }

  private void reach(State wanted) {
    checkUntil(() -> assertThat(state()).isEqualTo(wanted));
  }

  private void checkUntil(ThrowingRunnable assertion) {
    eventually(
        () -> {
          watchdog.check(goal, pool);
          assertion.run();
        });
  }

  private State state() {
    return status.get().state();
  }
}

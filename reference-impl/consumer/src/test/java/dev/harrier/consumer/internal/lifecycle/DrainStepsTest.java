package dev.harrier.consumer.internal.lifecycle;

import static dev.harrier.consumer.internal.link.FakeBroker.PATIENCE;
import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static dev.harrier.consumer.internal.link.FakeBroker.stays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.InMemory;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DrainStepsTest extends InMemory {
  private final WorkerPool<?> pool = pool(2, LONG, this::gated);
  private final ConsumerChannel channel = subscribe(3, pool.queue()::accept);

  @Test
  void itCancelsThenFinishesWhatItHoldsThenWaitsForTheBrokerThenCloses() {
    broker.publish("slow 1", "slow 2", "c", "d");
    broker.before("basicCancel", gate::countDown);

    drain(LONG);

    assertThat(broker.acked).containsExactlyInAnyOrder("slow 1", "slow 2", "c");
    assertThat(broker.ready()).containsExactly("d");
    assertThat(broker.frames)
        .startsWith("consume 3", "cancel")
        .endsWith("round trip", "round trip", "close");
    assertThat(incidents).isEmpty();
  }

  @Test
  void acksThatWouldDrawMoreWaitUntilAfterTheCancel() {
    broker.publish("slow", "slow 2", "slow 3", "d");
    broker.before(
        "basicCancel",
        () -> {
          gate.countDown();
          eventually(() -> assertThat(channel.unfinished()).isZero());
        });

    drain(LONG);

    assertThat(broker.frames)
        .containsExactly("consume 3", "cancel", "ack 3+", "round trip", "round trip", "close");
  }

  @Test
  void aDeliveryThatCrossedTheCancelIsFinishedToo() {
    broker.before("rpc", () -> broker.deliverLate("late"));

    drain(LONG);

    assertThat(broker.acked).containsExactly("late");
    assertThat(broker.frames).endsWith("ack 1", "round trip", "round trip", "close");
  }

  @Test
  void whatIsFinishedIsAcknowledgedWhileASlowHandlerRuns() {
    broker.publish("slow");
    broker.before("basicCancel", () -> broker.publish("b"));

    Deadline spaced = Deadline.after(Duration.ofMillis(400));
    CompletableFuture<Void> draining = begin(LONG);
    eventually(() -> assertThat(broker.acked).containsExactly("b"));
    assertThat(spaced.passed()).as("single acks are few").isTrue();
    assertThat(broker.frames).containsExactly("consume 3", "cancel", "ack 2");
    gate.countDown();

    assertThat(draining).succeedsWithin(PATIENCE);
    assertThat(broker.acked).containsExactly("b", "slow");
  }

  @Test
  void whatWouldNotFitGoesBackWithoutWaitingForTheDeadline() {
    setPace(pool, LONG);
    broker.publish("slow 1", "slow 2", "c");
    eventually(() -> assertThat(store.handled).hasSize(2));

    CompletableFuture<Void> draining = begin(LONG);

    eventually(() -> assertThat(broker.ready()).containsExactly("c"));
    gate.countDown();
    assertThat(draining).succeedsWithin(PATIENCE);
  }

  @Test
  void oneHandlerFinishesBeforeItCancelsSoThatNoStandbyOvertakesIt() {
    CompletableFuture<Void> draining = beginWithOneHandler(LONG);
    stays(() -> assertThat(broker.frames).containsExactly("consume 2"));

    gate.countDown();

    assertThat(draining).succeedsWithin(PATIENCE);
    assertThat(broker.frames).startsWith("consume 2", "cancel", "ack 2+");
    assertThat(broker.ready()).containsExactly("c");
  }

  @Test
  void oneHandlerThatCannotFinishClosesWithNoCancel() {
    assertThat(beginWithOneHandler(Duration.ofMillis(100))).succeedsWithin(PATIENCE);

    assertThat(broker.frames).containsExactly("consume 2", "round trip", "round trip", "close");
    assertThat(broker.ready()).containsExactly("slow", "b", "c");
  }

  private CompletableFuture<Void> beginWithOneHandler(Duration within) {
    channel.close();
    broker.frames.clear();
    WorkerPool<?> single = pool(1, LONG, this::gated);
    ConsumerChannel ordered = subscribe(2, single.queue()::accept);
    broker.publish("slow", "b", "c");
    return CompletableFuture.runAsync(
        () -> Drain.run(ordered, single, Duration.ZERO, Deadline.after(within)), InMemory::start);
  }

  @Test
  void aQuarterOfTheTimeIsKeptForClosingAndAtMostASecond() {
    Deadline far = Deadline.after(LONG);
    Deadline near = Deadline.after(Duration.ofSeconds(2));

    assertThat(near.nanos() - Drain.workUntil(near).nanos())
        .isBetween(near.remainingNanos() / 4, 500_000_000L);
    assertThat(far.nanos() - Drain.workUntil(far).nanos()).isEqualTo(1_000_000_000);
  }

  @Test
  void atTheDeadlineTheWaitingGoBackAndHandlersAreInterrupted() {
    broker.publish("slow 1", "slow 2", "c");
    eventually(() -> assertThat(store.handled).hasSize(2));

    drain(Duration.ofMillis(100));

    assertThat(broker.frames)
        .containsExactly("consume 3", "cancel", "nack 3", "round trip", "round trip", "close");
    assertThat(broker.ready()).containsExactly("slow 1", "slow 2", "c");
    assertThat(incidents)
        .hasSize(2)
        .allMatch(incident -> incident.contains("the drain's deadline"));
    assertThat(broker.copies).isEmpty();
  }

  @Test
  void whatFinishesAfterTheDeadlineButBeforeTheCloseIsAcknowledged() {
    broker.publish("slow");
    eventually(() -> assertThat(store.handled).hasSize(1));
    broker.before(
        "rpc",
        () -> {
          gate.countDown();
          eventually(() -> assertThat(channel.unfinished()).isZero());
        });

    drain(Duration.ZERO);

    assertThat(broker.acked).containsExactly("slow");
  }

  @Test
  void withItsChannelGoneAHandlerStillGetsItsTime() {
    broker.publish("slow");
    eventually(() -> assertThat(store.handled).hasSize(1));
    broker.closeChannels();

    CompletableFuture<Void> draining = begin(LONG);
    stays(() -> assertThat(draining).isNotDone());
    gate.countDown();

    assertThat(draining).succeedsWithin(PATIENCE);
    assertThat(incidents).isEmpty();
    assertThat(broker.acked).isEmpty();
  }

  private void drain(Duration within) {
    assertThat(begin(within)).succeedsWithin(PATIENCE);
  }

  private CompletableFuture<Void> begin(Duration within) {
    return CompletableFuture.runAsync(
        () -> Drain.run(channel, pool, Duration.ZERO, Deadline.after(within)), InMemory::start);
  }
}

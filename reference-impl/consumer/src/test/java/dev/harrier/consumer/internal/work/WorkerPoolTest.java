package dev.harrier.consumer.internal.work;

import static dev.harrier.consumer.internal.inbox.Outcome.Plain.APPLIED;
import static dev.harrier.consumer.internal.link.FakeBroker.PATIENCE;
import static dev.harrier.consumer.internal.link.FakeBroker.QUEUE;
import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static dev.harrier.consumer.internal.link.FakeBroker.stays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.ConsumerStats;
import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.internal.inbox.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerPoolTest extends InMemory {
  private static final Duration AT_ONCE = Duration.ofNanos(1);

  @Test
  void asManyHandlersRunAsWereAskedForAndNoneAfterAStop() {
    WorkerPool<?> pool =
        new WorkerPool<>(
            handling(2, LONG, this::gated),
            committers,
            () -> Long.MAX_VALUE,
            retries(ONCE_MORE),
            incidents::add,
            () -> {});
    assertThat(pool.isHandling()).isFalse();
    subscribe(10, pool.queue()::accept);
    broker.publish("slow 1", "slow 2", "c");
    eventually(() -> assertThat(store.handled).hasSizeGreaterThan(1));
    pool.replaceOverdue();
    stays(() -> assertThat(store.handled).hasSize(2));
    assertThat(pool.isHandling()).isTrue();
    assertThat(store.watches).hasValue(1);
    assertThat(stats(pool).received()).isEqualTo(3);

    pool.stop();

    eventually(
        () -> {
          pool.replaceOverdue();
          assertThat(pool.isWedged(0)).isTrue();
        });
    assertThat(store.closed).isTrue();
    assertThat(store.handled).hasSize(2);
    assertThat(broker.acked).isEmpty();
  }

  @Test
  void aMessageThatIsClaimedElsewhereIsKeptAndTriedAgain() {
    WorkerPool<?> pool =
        pool(
            1,
            LONG,
            message ->
                store.handled.size() == 1
                    ? new Outcome.ClaimedElsewhere(LONG)
                    : store.stage(message));
    subscribe(10, pool.queue()::accept);

    broker.publish("a");

    eventually(() -> assertThat(broker.acked).containsExactly("a"));
    assertThat(store.applied).containsExactly("a");
  }

  @Test
  void aTimeoutCountsAsAFailureAndWedgesThePoolUntilAHandlerReturns() throws IOException {
    WorkerPool<?> pool = pool(1, AT_ONCE, this::gated);
    assertThat(pool.isWedged(1)).isFalse();
    ConsumerChannel channel = subscribe(10, pool.queue()::accept);
    broker.publish("slow");
    channel.cancel();
    eventually(() -> assertThat(store.handled).hasSize(1));

    pool.replaceOverdue();

    eventually(() -> assertThat(broker.acked).containsExactly("slow"));
    assertThat(broker.copies).containsExactly("slow to " + QUEUE);
    assertThat(incidents).singleElement().asString().contains("message slow overran its timeout");
    assertThat(stats(pool).overruns()).isOne();
    awaitNoneStuck(pool);
    assertThat(pool.isWedged(1)).isTrue();

    gate.countDown();
    channel.subscribe(10);
    eventually(() -> assertThat(store.applied).containsExactly("slow"));
    assertThat(pool.isWedged(1)).isFalse();
  }

  @Test
  void aHandlerThatADrainCutShortWedgesThePoolOnlyWhileItsThreadIsStuck() {
    WorkerPool<?> pool = pool(1, LONG, this::deaf);
    ConsumerChannel channel = subscribe(10, pool.queue()::accept);
    broker.publish("slow");
    eventually(() -> assertThat(store.handled).hasSize(1));
    channel.close();

    pool.replaceRunning();
    pool.replaceOverdue();
    assertThat(pool.isWedged(0)).isTrue();

    gate.countDown();
    awaitNoneStuck(pool);
    assertThat(pool.isWedged(1)).isFalse();
  }

  @Test
  void threadsThatIgnoreTheirInterruptAreReplacedOnlySoOften() {
    WorkerPool<?> pool = pool(32, AT_ONCE, this::deaf);
    subscribe(200, pool.queue()::accept);
    broker.publish(Collections.nCopies(200, "slow").toArray(String[]::new));

    for (int stuck = 32; stuck <= 96; stuck += 32) {
      int expected = stuck;
      eventually(() -> assertThat(store.handled).hasSize(expected));
      pool.replaceOverdue();
    }

    stays(() -> assertThat(store.handled).hasSize(96));
    assertThat(pool.isHandling()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1999, 0", "2000, 2", "3000, 4", "9000, 6"})
  void whatWouldNotBeDoneInTimeIsHandedBackFromTheEnd(long millis, int kept) throws IOException {
    WorkerPool<?> pool = pool(2, LONG, this::gated);
    setPace(pool, Duration.ofSeconds(1));
    ConsumerChannel channel = subscribe(10, pool.queue()::accept);
    broker.publish("slow 1", "slow 2");
    broker.publish(ids(6));
    channel.cancel();
    eventually(() -> assertThat(store.handled).hasSize(2));

    pool.queue().handBackBeyond(TimeUnit.MILLISECONDS.toNanos(millis));

    assertThat(broker.ready()).isEqualTo(List.of(ids(6)).subList(kept, 6));
    assertThat(pool.nanosEach()).isEqualTo(500_000_000);
  }

  @ParameterizedTest
  @CsvSource({
    "true, 999, 1, true",
    "false, 999, 1, false",
    "true, 1000, 1, false",
    "true, 999, 0, false"
  })
  void acksAreGatheredOnlyWithAnInboxAndQuickWorkWaiting(
      boolean inbox, int micros, int waiting, boolean expected) {
    store.needsId = inbox;
    WorkerPool<?> pool = pool(1, LONG, this::gated);
    setPace(pool, Duration.ofNanos(micros * 1000L));
    deliver("slow").forEach(pool.queue()::accept);
    deliver(ids(waiting)).forEach(pool.queue()::accept);
    eventually(() -> assertThat(store.handled).hasSize(1));

    assertThat(pool.batchesAcks()).isEqualTo(expected);
  }

  @Test
  void theLongestDeadlineHandsNothingBack() {
    WorkerPool<?> pool = pool(30, LONG, this::gated);
    long tenYears = Duration.ofDays(3650).toNanos();

    assertThat(
            CompletableFuture.runAsync(
                () -> pool.queue().handBackBeyond(tenYears), InMemory::start))
        .succeedsWithin(PATIENCE);
  }

  @Test
  void onlyADeadChannelsMessagesAreDropped() {
    WorkerPool<?> pool = pool(1, LONG, this::gated);
    deliver("slow", "a").forEach(pool.queue()::accept);
    List<Delivery> gone = deliver("gone");
    gone.forEach(pool.queue()::accept);
    gone.get(0).channel().close();

    pool.queue().dropDead();
    gate.countDown();

    eventually(() -> assertThat(broker.acked).containsExactly("slow", "a"));
    assertThat(store.handled).containsExactly("slow", "a");
  }

  @Test
  void aStallIsCountedFromTheLatestFinishOrFromTheEndOfALull() {
    Semaphore turns = new Semaphore(0);
    WorkerPool<?> pool =
        pool(
            1,
            LONG,
            message -> {
              turns.acquire();
              return message.id().equals("b")
                  ? new Outcome.Failed(new DoNotRetryException("no"))
                  : APPLIED;
            });
    subscribe(10, pool.queue()::accept);

    assertEndsStall(pool, () -> broker.publish("a"), () -> store.handled.size() == 1);
    eventually(() -> assertThat(stats(pool).stalled()).isGreaterThan(Duration.ofMillis(20)));
    broker.publish("b");
    assertThat(stats(pool).stalled()).isGreaterThan(Duration.ofMillis(20));
    assertEndsStall(pool, turns::release, () -> broker.acked.size() == 1);
    assertEndsStall(pool, turns::release, () -> broker.acked.size() == 2);
  }

  private static void assertEndsStall(WorkerPool<?> pool, Runnable event, BooleanSupplier over) {
    eventually(() -> assertThat(stats(pool).stalled()).isGreaterThan(Duration.ofMillis(5)));
    long at = System.nanoTime();
    event.run();
    eventually(() -> assertThat(over.getAsBoolean()).isTrue());
    assertThat(stats(pool).stalled().toNanos()).isLessThanOrEqualTo(System.nanoTime() - at);
  }

  private static void awaitNoneStuck(WorkerPool<?> pool) {
    eventually(
        () -> {
          pool.replaceOverdue();
          assertThat(pool.isWedged(0)).isFalse();
        });
  }

  private static ConsumerStats stats(WorkerPool<?> pool) {
    return pool.progress().stats(1, 0, 0);
  }
}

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

class CrewTest extends InMemory {
  private static final Duration AT_ONCE = Duration.ofNanos(1);

  @Test
  void asManyHandlersRunAsWereAskedForAndNoneAfterAStop() {
    Crew<?> crew =
        new Crew<>(handling(2, LONG, this::gated), retries(ONCE_MORE), incidents::add, () -> {});
    assertThat(crew.isHandling()).isFalse();
    subscribe(10, crew::accept);
    broker.publish("slow 1", "slow 2", "c");
    eventually(() -> assertThat(store.handled).hasSizeGreaterThan(1));
    crew.replaceOverdue();
    stays(() -> assertThat(store.handled).hasSize(2));
    assertThat(crew.isHandling()).isTrue();
    assertThat(store.watches).hasValue(1);
    assertThat(stats(crew).received()).isEqualTo(3);

    crew.stop();

    eventually(
        () -> {
          crew.replaceOverdue();
          assertThat(crew.isWedged(0)).isTrue();
        });
    assertThat(store.closed).isTrue();
    assertThat(store.handled).hasSize(2);
    assertThat(broker.acked).isEmpty();
  }

  @Test
  void aMessageThatIsClaimedElsewhereIsKeptAndTriedAgain() {
    Crew<?> crew =
        crew(
            1,
            LONG,
            message ->
                store.handled.size() == 1
                    ? Outcome.Plain.CLAIMED_ELSEWHERE
                    : FakeStore.stage(message));
    subscribe(10, crew::accept);

    broker.publish("a");

    eventually(() -> assertThat(broker.acked).containsExactly("a"));
    assertThat(store.applied).containsExactly("a");
  }

  @Test
  void aTimeoutCountsAsAFailureAndWedgesTheCrewUntilAHandlerReturns() throws IOException {
    Crew<?> crew = crew(1, AT_ONCE, this::gated);
    assertThat(crew.isWedged(1)).isFalse();
    Session session = subscribe(10, crew::accept);
    broker.publish("slow");
    session.cancel();
    eventually(() -> assertThat(store.handled).hasSize(1));

    crew.replaceOverdue();

    eventually(() -> assertThat(broker.acked).containsExactly("slow"));
    assertThat(broker.copies).containsExactly("slow to " + QUEUE);
    assertThat(incidents).singleElement().asString().contains("message slow overran its timeout");
    assertThat(stats(crew).overruns()).isOne();
    awaitNoneStuck(crew);
    assertThat(crew.isWedged(1)).isTrue();

    gate.countDown();
    session.subscribe(10);
    eventually(() -> assertThat(store.applied).containsExactly("slow"));
    assertThat(crew.isWedged(1)).isFalse();
  }

  @Test
  void aHandlerThatADrainCutShortWedgesTheCrewOnlyWhileItsThreadIsStuck() {
    Crew<?> crew = crew(1, LONG, this::deaf);
    Session session = subscribe(10, crew::accept);
    broker.publish("slow");
    eventually(() -> assertThat(store.handled).hasSize(1));
    session.close();

    crew.replaceRunning();
    crew.replaceOverdue();
    assertThat(crew.isWedged(0)).isTrue();

    gate.countDown();
    awaitNoneStuck(crew);
    assertThat(crew.isWedged(1)).isFalse();
  }

  @Test
  void threadsThatIgnoreTheirInterruptAreReplacedOnlySoOften() {
    Crew<?> crew = crew(32, AT_ONCE, this::deaf);
    subscribe(200, crew::accept);
    broker.publish(Collections.nCopies(200, "slow").toArray(String[]::new));

    for (int stuck = 32; stuck <= 96; stuck += 32) {
      int expected = stuck;
      eventually(() -> assertThat(store.handled).hasSize(expected));
      crew.replaceOverdue();
    }

    stays(() -> assertThat(store.handled).hasSize(96));
    assertThat(crew.isHandling()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1999, 0", "2000, 2", "3000, 4", "9000, 6"})
  void whatWouldNotBeDoneInTimeIsHandedBackFromTheEnd(long millis, int kept) throws IOException {
    Crew<?> crew = crew(2, LONG, this::gated);
    setPace(crew, Duration.ofSeconds(1));
    Session session = subscribe(10, crew::accept);
    broker.publish("slow 1", "slow 2");
    broker.publish(ids(6));
    session.cancel();
    eventually(() -> assertThat(store.handled).hasSize(2));

    crew.handBackBeyond(TimeUnit.MILLISECONDS.toNanos(millis));

    assertThat(broker.ready()).isEqualTo(List.of(ids(6)).subList(kept, 6));
    assertThat(crew.nanosEach()).isEqualTo(500_000_000);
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
    Crew<?> crew = crew(1, LONG, this::gated);
    setPace(crew, Duration.ofNanos(micros * 1000L));
    deliver("slow").forEach(crew::accept);
    deliver(ids(waiting)).forEach(crew::accept);
    eventually(() -> assertThat(store.handled).hasSize(1));

    assertThat(crew.isInRush()).isEqualTo(expected);
  }

  @Test
  void theLongestDeadlineHandsNothingBack() {
    Crew<?> crew = crew(30, LONG, this::gated);
    long tenYears = Duration.ofDays(3650).toNanos();

    assertThat(CompletableFuture.runAsync(() -> crew.handBackBeyond(tenYears), InMemory::start))
        .succeedsWithin(PATIENCE);
  }

  @Test
  void onlyADeadChannelsMessagesAreDropped() {
    Crew<?> crew = crew(1, LONG, this::gated);
    deliver("slow", "a").forEach(crew::accept);
    List<Delivery> gone = deliver("gone");
    gone.forEach(crew::accept);
    gone.get(0).session().close();

    crew.dropDead();
    gate.countDown();

    eventually(() -> assertThat(broker.acked).containsExactly("slow", "a"));
    assertThat(store.handled).containsExactly("slow", "a");
  }

  @Test
  void aStallIsCountedFromTheLatestFinishOrFromTheEndOfALull() {
    Semaphore turns = new Semaphore(0);
    Crew<?> crew =
        crew(
            1,
            LONG,
            message -> {
              turns.acquire();
              return message.id().equals("b")
                  ? new Outcome.Failed(new DoNotRetryException("no"))
                  : APPLIED;
            });
    subscribe(10, crew::accept);

    assertEndsStall(crew, () -> broker.publish("a"), () -> store.handled.size() == 1);
    eventually(() -> assertThat(stats(crew).stalled()).isGreaterThan(Duration.ofMillis(20)));
    broker.publish("b");
    assertThat(stats(crew).stalled()).isGreaterThan(Duration.ofMillis(20));
    assertEndsStall(crew, turns::release, () -> broker.acked.size() == 1);
    assertEndsStall(crew, turns::release, () -> broker.acked.size() == 2);
  }

  private static void assertEndsStall(Crew<?> crew, Runnable event, BooleanSupplier over) {
    eventually(() -> assertThat(stats(crew).stalled()).isGreaterThan(Duration.ofMillis(5)));
    long at = System.nanoTime();
    event.run();
    eventually(() -> assertThat(over.getAsBoolean()).isTrue());
    assertThat(stats(crew).stalled().toNanos()).isLessThanOrEqualTo(System.nanoTime() - at);
  }

  private static void awaitNoneStuck(Crew<?> crew) {
    eventually(
        () -> {
          crew.replaceOverdue();
          assertThat(crew.isWedged(0)).isFalse();
        });
  }

  private static ConsumerStats stats(Crew<?> crew) {
    return crew.progress().stats(1, 0, 0);
  }
}

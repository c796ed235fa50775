package dev.harrier.consumer.internal.work;

import static dev.harrier.consumer.internal.inbox.Outcome.Plain.APPLIED;
import static dev.harrier.consumer.internal.inbox.Outcome.Plain.DUPLICATE;
import static dev.harrier.consumer.internal.link.FakeBroker.PATIENCE;
import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.InboxScope;
import dev.harrier.consumer.internal.inbox.MessageBatch;
import dev.harrier.consumer.internal.inbox.Outcome;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerTest extends InMemory {
  private final BlockingDeque<Delivery> waiting = new LinkedBlockingDeque<>();
  private final WorkStats progress = new WorkStats();
  private final List<String> outcomes = new CopyOnWriteArrayList<>();
  private final List<List<String>> groups = new CopyOnWriteArrayList<>();
  private Function<Message, String> key;
  private Worker<FakeStore.Script> worker;

  @Test
  void aFailureCountsOnlyIfTheMessageHasNoRecord() {
    store.applied.add("recorded");

    work(
        message -> {
          throw new AssertionError("boom");
        },
        "new",
        "recorded");

    expect("new failed: boom", "recorded DUPLICATE");
    eventually(() -> assertThat(worker.isHandling()).isFalse());
    assertThat(progress.meanHandling()).isPositive().isLessThan(PATIENCE);
  }

  @Test
  void anOutageIsWaitedOutUnlessTheHandlerSaysNotToRetry() {
    work(
        message -> {
          if (message.id().equals("hopeless")) {
            throw new DoNotRetryException("never", new UnavailableException("down"));
          }
          if (gate.getCount() > 0) {
            throw new IllegalStateException(new UnavailableException("down"));
          }
          return APPLIED;
        },
        "hopeless",
        "a");
    eventually(() -> assertThat(store.handled).hasSizeGreaterThan(2));
    assertThat(progress.outage()).contains("down");
    assertThat(store.pauses).hasPositiveValue();
    assertThat(worker.isHandling()).isTrue();

    gate.countDown();

    expect("hopeless failed: never", "a APPLIED");
    eventually(() -> assertThat(progress.outage()).isEmpty());
  }

  @Test
  void aFailureWhileTheStoreIsDownIsNotCountedAndEndsWithItsChannel() {
    store.beforeLook = FakeStore::fail;
    work(
        message -> {
          throw new IllegalStateException();
        },
        "a");
    eventually(() -> assertThat(progress.outage()).isPresent());

    broker.closeChannels();

    eventually(() -> assertThat(worker.isHandling()).isFalse());
    assertThat(outcomes).isEmpty();
  }

  @Test
  void anErrorOutsideTheHandlerCountsAsAFailureAndTheNextIsHandled() {
    store.beforeLook =
        () -> {
          throw new OutOfMemoryError("full");
        };

    work(
        message -> message.id().equals("a") ? Optional.<Outcome>empty().orElseThrow() : APPLIED,
        "a",
        "b");

    expect("a failed: full", "b APPLIED");
  }

  @Test
  void anIdThatTheInboxCouldConfuseIsNeverHandled() {
    String longest = "x".repeat(600);
    String emoji = "a\uD83D\uDE00b";
    store.applied.add("");

    work(
        message -> APPLIED,
        " ",
        longest + "x",
        "a\uFFFD",
        emoji.substring(0, 2),
        emoji.substring(2),
        longest,
        emoji);

    eventually(() -> assertThat(outcomes).hasSize(7));
    assertThat(store.handled).containsExactly(longest, emoji);
    assertThat(outcomes.subList(0, 5)).allMatch(outcome -> outcome.contains("failed: the message"));
  }

  @Test
  void withNoInboxAMessageNeedsNoId() {
    store.needsId = false;

    work(message -> APPLIED, "");

    expect(" APPLIED");
  }

  @Test
  void eachChannelGetsANewHandlerAndAFactoryThatFailsIsAnOutage() {
    AtomicInteger made = new AtomicInteger();
    waiting.addAll(deliver("a", "b"));
    waiting.addAll(deliver("c"));

    startWith(
        () -> {
          int serial = made.getAndIncrement();
          return serial == 0
              ? null
              : message -> new Outcome.Failed(new Exception("handler " + serial));
        });

    expect("a failed: handler 1", "b failed: handler 1", "c failed: handler 2");
  }

  @Test
  void aHandlersOwnInterruptDoesNotReachTheNext() {
    work(
        message -> {
          assertThat(Thread.currentThread().isInterrupted()).isFalse();
          Thread.currentThread().interrupt();
          return APPLIED;
        },
        "a",
        "b");

    expect("a APPLIED", "b APPLIED");
  }

  @Test
  void aHandlerThatIsGivenUpOnSettlesNothingAndItsMessageFailsOnceUnderTheSameKey() {
    key = message -> message.id() + "!";
    work(this::deaf, "slow", "b");
    eventually(() -> assertThat(store.handled).hasSize(1));
    assertThat(worker.call.abandonAfter(Duration.ofSeconds(60))).isNull();

    Delivery overrun = worker.call.abandonAfter(Duration.ZERO);

    assertThat(overrun.overrun()).hasStackTraceContaining("FakeStore.process");
    assertThat(worker.call.abandonAfter(Duration.ZERO)).isNull();
    assertThat(worker.isAlive()).isTrue();
    gate.countDown();
    eventually(() -> assertThat(worker.isAlive()).isFalse());
    assertThat(outcomes).isEmpty();

    waiting.addFirst(overrun);
    startWith(() -> message -> APPLIED);
    expect("slow! failed: the handler overran", "b! APPLIED");
    eventually(() -> assertThat(worker.call.abandonAfter(Duration.ZERO)).isNull());
  }

  @Test
  void aReservedMessageIsHandledNextAndOnlyAUsableOneIsNamed() {
    store.reserves = true;
    List<Delivery> held = deliver("a", "b", "", "c", "overran");
    waiting.addAll(held.subList(0, 4));
    waiting.add(held.get(4).withOverrun(new IllegalStateException("late")));

    startWith(() -> message -> APPLIED);

    eventually(() -> assertThat(outcomes).hasSize(5));
    assertThat(store.handled).containsExactly("a", "b", "c");
    assertThat(store.reserved).containsExactly("b", "nothing", "nothing");
    eventually(() -> assertThat(store.pauses).hasValue(1));
  }

  @Test
  void nothingIsReservedAheadOfAKeyFunction() {
    store.reserves = true;
    key = Message::id;

    work(message -> APPLIED, "a", "b");

    expect("a APPLIED", "b APPLIED");
    assertThat(store.reserved).containsOnly("nothing");
  }

  @Test
  void aWorkerThatEndsPutsBackWhatItReserved() {
    store.reserves = true;
    store.beforeCommit = () -> worker.call.retire();
    work(this::gated, "a", "b", "c");

    eventually(() -> assertThat(worker.isAlive()).isFalse());
    assertThat(waiting).extracting(each -> each.message().id()).containsExactly("b", "c");
  }

  @Test
  void aGroupStopsAtItsSizeAtAnotherChannelAndAtAnUnusableId() {
    inGroups(
        group ->
            group.end(
                Collections.nCopies(group.messages().size(), APPLIED),
                MessageBatch.NO_FAILURE,
                false));
    key = message -> message.id().equals("keyless") ? null : message.id() + "!";
    waiting.addAll(deliver("a", "b", "c", "d", "e"));
    waiting.addAll(deliver("f", "g", "keyless", "h", "keyless", "i"));

    startWith(() -> message -> APPLIED);

    eventually(() -> assertThat(outcomes).hasSize(11));
    assertThat(groups)
        .containsExactly(List.of("a!", "b!", "c!"), List.of("d!", "e!"), List.of("f!", "g!"));
    assertThat(store.handled).containsExactly("h!", "i!");
  }

  @Test
  void aGroupThatFailsRunsAgainAloneInItsOrder() {
    inGroups(group -> FakeStore.fail());

    work(message -> APPLIED, "a", "b", "c");

    expect("a APPLIED", "b APPLIED", "c APPLIED");
    assertThat(groups).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCulpritRunsAloneAndItsOthersShareAgainUnlessAllWasRolledBack(boolean rolledBack) {
    inGroups(
        group ->
            group.end(
                rolledBack ? List.of() : List.of(DUPLICATE),
                groups.size() == 1 ? 1 : MessageBatch.NO_FAILURE,
                rolledBack));
    store.groupSize = 4;

    work(message -> APPLIED, "a", "b", "c", "d");

    if (rolledBack) {
      expect("b APPLIED", "a APPLIED", "c APPLIED", "d APPLIED");
    } else {
      expect("a DUPLICATE", "b APPLIED", "c DUPLICATE", "d APPLIED");
    }
  }

  @Test
  void aGroupOfADeadChannelIsDropped() {
    inGroups(group -> {});
    waiting.addAll(deliver("gone", "gone too"));
    ConsumerChannel dead = waiting.getFirst().channel();
    waiting.addAll(deliver("a"));
    dead.close();

    startWith(() -> message -> APPLIED);

    expect("a APPLIED");
    assertThat(groups).isEmpty();
  }

  @Test
  void oneOfABatchThatIsGivenUpOnDoesNotCountAsFinishedAndIsNotPutBackTwice() {
    List<Exception> refusals = new CopyOnWriteArrayList<>();
    inGroups(
        group -> {
          try {
            for (int i = 0; i < 3; i++) {
              Message message = group.messages().get(i);
              group.time(i, () -> store.handled.add(message.id()) ? deaf(message) : null);
            }
          } catch (Exception e) {
            refusals.add(e);
          }
        });
    work(message -> APPLIED, "a", "slow", "c");
    eventually(() -> assertThat(store.handled).containsExactly("a", "slow"));

    assertThat(worker.call.abandonAfter(Duration.ZERO).message().id()).isEqualTo("slow");
    gate.countDown();

    eventually(() -> assertThat(worker.isAlive()).isFalse());
    assertThat(refusals).singleElement().isInstanceOf(InterruptedException.class);
    assertThat(store.handled).containsExactly("a", "slow");
    assertThat(waiting).extracting(each -> each.message().id()).containsExactly("a", "c");
    assertThat(progress.meanHandling()).isPositive().isLessThan(PATIENCE);
  }

  private void inGroups(Consumer<MessageBatch> conduct) {
    store.groupSize = 3;
    store.onGroup =
        group -> {
          groups.add(group.messages().stream().map(Message::id).toList());
          conduct.accept(group);
        };
  }

  private void work(FakeStore.Script handler, String... ids) {
    waiting.addAll(deliver(ids));
    startWith(() -> handler);
  }

  private void startWith(Supplier<FakeStore.Script> factory) {
    worker =
        new Worker<>(
            new HandlerConfig<>(
                store, new InboxScope("group", LONG, LONG), factory, key, null, 1, List.of()),
            progress,
            waiting,
            (delivery, outcome) ->
                outcomes.add(
                    delivery.message().id()
                        + " "
                        + (outcome instanceof Outcome.Failed failed
                            ? "failed: " + failed.cause().getMessage()
                            : outcome)));
    endings.push(worker.call::retire);
    worker.start();
  }

  private void expect(String... expected) {
    eventually(() -> assertThat(outcomes).hasSizeGreaterThanOrEqualTo(expected.length));
    assertThat(outcomes).containsExactly(expected);
  }
}

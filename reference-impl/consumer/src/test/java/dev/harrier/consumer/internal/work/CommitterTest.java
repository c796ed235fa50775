package dev.harrier.consumer.internal.work;

import static dev.harrier.consumer.internal.link.FakeBroker.PARKED;
import static dev.harrier.consumer.internal.link.FakeBroker.QUEUE;
import static dev.harrier.consumer.internal.link.FakeBroker.eventually;
import static dev.harrier.consumer.internal.link.FakeBroker.stays;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.ConsumerStats;
import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Retry;
import dev.harrier.consumer.internal.inbox.Outcome;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommitterTest extends InMemory {
  private final WorkStats progress = new WorkStats();
  private final AtomicBoolean batching = new AtomicBoolean();
  private final AtomicInteger paceReviews = new AtomicInteger();
  private final Committer committer = new Committer();
  private OutcomeRecorder recorder = recorder(ONCE_MORE);

  @AfterEach
  void leave() {
    committer.stop();
  }

  @Test
  void aLoneMessageIsCommittedAndAcknowledgedByItsHandlersThread() {
    List<Thread> committers = new CopyOnWriteArrayList<>();
    store.beforeCommit = () -> committers.add(Thread.currentThread());

    // The committer's own thread takes the work while it happens to have the turn.
    eventually(
        () -> {
          stage(deliver("a").get(0));
          assertThat(committers).contains(Thread.currentThread());
        });

    eventually(() -> assertThat(broker.isEmpty()).isTrue());
    stays(() -> assertThat(committers).hasSameSizeAs(broker.acked));
  }

  @Test
  void aLoneMessageInAnotherConsumersOutageWaitsItsTurn() {
    store.beforeCommit = FakeStore::fail;
    stage(deliver("a").get(0));
    eventually(() -> assertThat(progress.outage()).isPresent());

    stage(deliver("b").get(0));
    endOutage();

    eventually(() -> assertThat(broker.acked).containsExactlyInAnyOrder("a", "b"));
  }

  @Test
  void nothingIsAcknowledgedBeforeItsCommitAndWhatWaitsSharesTheNext() {
    Semaphore commits = holdCommits();
    List<Delivery> held = deliver("a", "b", "a", "refused", "c");
    stage(held.get(0));
    eventually(() -> assertThat(store.commits).hasSize(1));
    stage(held.get(1));
    stage(held.get(2));
    stage(held.get(3));
    committer.submit(recorder, held.get(4), Outcome.Plain.APPLIED);
    assertThat(broker.acked).isEmpty();

    commits.release(2);

    eventually(() -> assertThat(broker.acked).hasSize(5));
    assertThat(store.commits).containsExactly(List.of("a"), List.of("b", "a", "refused"));
    assertThat(broker.copies).containsExactly("refused to " + PARKED);
    assertThat(stats())
        .extracting("applied", "duplicates", "retried", "parked")
        .containsExactly(3L, 1L, 0L, 1L);
  }

  @Test
  void aCommitTakesNoMoreThan500() {
    Semaphore commits = holdCommits();
    List<Delivery> held = new CopyOnWriteArrayList<>();
    broker.publish(ids(502));
    subscribe(502, held::add);
    stage(held.get(0));
    eventually(() -> assertThat(store.commits).hasSize(1));
    held.stream().skip(1).forEach(this::stage);

    commits.release(3);

    eventually(() -> assertThat(broker.acked).hasSize(502));
    assertThat(store.commits).extracting(List::size).containsExactly(1, 500, 1);
    assertThat(paceReviews).hasValue(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommitThatFailsIsRepeatedAndUsesNoRetry(boolean tookEffect) {
    Runnable failure =
        tookEffect
            ? () -> {
              throw new AssertionError("a garbled reply");
            }
            : FakeStore::fail;
    store.beforeCommit = tookEffect ? () -> {} : failure;
    store.afterCommit = failure;

    stage(deliver("a").get(0));

    eventually(
        () ->
            assertThat(progress.outage())
                .contains(
                    tookEffect
                        ? "java.lang.AssertionError: a garbled reply"
                        : "the store is down"));
    stays(() -> assertThat(broker.acked).isEmpty());
    assertThat(store.commits).hasSizeLessThan(20);
    endOutage();
    eventually(() -> assertThat(broker.acked).containsExactly("a"));
    eventually(() -> assertThat(progress.outage()).isEmpty());
    assertThat(store.applied).containsExactly("a");
    assertThat(broker.copies).isEmpty();
    assertThat(paceReviews).hasValue(0);
  }

  @Test
  void inAnOutageWhatIsHeldWaitsAndWhatTheBrokerTookBackIsDropped() {
    store.beforeCommit = FakeStore::fail;
    List<Delivery> gone = deliver("gone", "gone too");
    List<Delivery> held = deliver("a", "b");
    stage(gone.get(0));
    eventually(() -> assertThat(progress.outage()).isPresent());
    int tried = store.commits.size();
    stage(held.get(0));
    stage(gone.get(1));
    gone.get(0).channel().close();
    eventually(() -> assertThat(store.commits.stream().skip(tried)).contains(List.of("a")));
    stage(held.get(1));

    endOutage();

    eventually(() -> assertThat(broker.acked).containsExactly("a", "b"));
    assertThat(store.applied).containsExactly("a", "b");
  }

  @Test
  void whileAcksAreBatchedWhatFinishedBehindASlowMessageIsStillAcknowledged() {
    batching.set(true);
    List<Delivery> held = deliver("slow", "b", "c");

    committer.submit(recorder, held.get(1), Outcome.Plain.APPLIED);
    eventually(() -> assertThat(broker.acked).containsExactly("b"));

    stage(held.get(2));
    eventually(() -> assertThat(broker.acked).containsExactly("b", "c"));
  }

  @Test
  void aFailedMessageIsAcknowledgedOnlyOnceItsCopyIsConfirmed() {
    Delivery delivery = deliver("a").get(0);
    broker.before("basicPublish", gate::await);

    fail(delivery, new IllegalStateException());
    stays(() -> assertThat(broker.acked).isEmpty());
    gate.countDown();

    eventually(() -> assertThat(broker.acked).containsExactly("a"));
    assertThat(broker.copies).containsExactly("a to " + QUEUE);
    assertThat(stats()).extracting("applied", "retried", "parked").containsExactly(0L, 1L, 0L);
  }

  @ParameterizedTest
  @CsvSource({"0, orders.parked", "1, orders.retry.10000ms"})
  void aFailureGoesToItsTier(int delayedRetries, String target) {
    recorder = recorder(Retry.defaults().withImmediate(0).withDelayed(delayedRetries));

    fail(deliver("a").get(0), new IllegalStateException());

    eventually(() -> assertThat(broker.acked).containsExactly("a"));
    assertThat(broker.copies).containsExactly("a to " + target);
  }

  @Test
  void aCopyThatReachesNoQueueIsSentAgainAndItsOriginalKept() {
    broker.unroutable.add(PARKED);

    fail(deliver("a").get(0), new IllegalStateException(new DoNotRetryException("never")));

    eventually(() -> assertThat(redeclares).hasValueGreaterThan(1));
    assertThat(broker.acked).isEmpty();
    broker.unroutable.clear();
    eventually(() -> assertThat(broker.acked).containsExactly("a"));
    assertThat(broker.copies).containsExactly("a to " + PARKED);
  }

  @Test
  void aCopyThatTheWorkQueueRefusesWaitsInTheDelayQueue() {
    broker.unroutable.add(QUEUE);

    fail(deliver("a").get(0), new IllegalStateException());

    eventually(() -> assertThat(broker.acked).containsExactly("a"));
    assertThat(broker.copies).containsExactly("a to orders.retry.10000ms");
  }

  @Test
  void aMessageThatTheBrokerTookBackGetsNoCopy() {
    Delivery gone = deliver("gone").get(0);
    Delivery held = deliver("held").get(0);
    gone.channel().close();

    fail(gone, new IllegalStateException());
    fail(held, new IllegalStateException());

    eventually(() -> assertThat(broker.acked).containsExactly("held"));
    assertThat(broker.copies).containsExactly("held to " + QUEUE);
  }

  @Test
  void consumersOfOneInboxShareACommitterUntilTheLastReleasesIt() {
    store.beforeCommit = FakeStore::fail;
    Committer first = committers.acquire(handling(1, LONG, this::gated));
    assertThat(committers.acquire(handling(2, LONG, this::gated))).isSameAs(first);
    Delivery delivery = deliver("a").get(0);

    committers.release(first);
    first.submit(recorder, delivery, store.stage(delivery.message()));
    eventually(() -> assertThat(progress.outage()).isPresent());

    committers.release(first);
    eventually(() -> assertThat(progress.outage()).isEmpty());
    Committer next = committers.acquire(handling(1, LONG, this::gated));
    committers.release(next);
    assertThat(next).isNotSameAs(first);
  }

  private OutcomeRecorder recorder(Retry retry) {
    return new OutcomeRecorder(
        progress, retries(retry), batching::get, paceReviews::incrementAndGet);
  }

  private Semaphore holdCommits() {
    Semaphore commits = new Semaphore(0);
    Thread test = Thread.currentThread();
    store.beforeCommit =
        () -> {
          assertThat(Thread.currentThread()).isNotSameAs(test);
          commits.acquireUninterruptibly();
        };
    return commits;
  }

  private void endOutage() {
    store.afterCommit = () -> {};
    store.beforeCommit = () -> {};
  }

  private void stage(Delivery delivery) {
    committer.submit(recorder, delivery, store.stage(delivery.message()));
  }

  private void fail(Delivery delivery, Throwable cause) {
    committer.submit(recorder, delivery, new Outcome.Failed(cause));
  }

  private ConsumerStats stats() {
    return progress.stats(0, 0, 0);
  }
}

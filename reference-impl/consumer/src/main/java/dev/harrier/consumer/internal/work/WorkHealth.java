package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds what keeps a consumer from finishing messages. Thread-safe. */
public final class WorkHealth {
  private static final Logger LOG = LoggerFactory.getLogger(WorkHealth.class);
  private static final Duration VERIFY_EVERY = Duration.ofMillis(500);
  private static final Duration SHORT_STALL = Duration.ofSeconds(2);

  private static final String FULL =
      "its prefetch is full of messages that wait behind failed ones of their key, so no other key is served";

  private final HandlerConfig<?> handling;
  private final OutcomeRecorder recorder;
  private final @Nullable KeyOrder order;
  private final WorkStats progress;
  private final List<? extends Worker<?>> workers;
  private final Thread verifier = Threads.named("verify").newThread(this::verifyStore);
  private volatile @Nullable String unverified = "the inbox's store has not answered yet";
  private volatile boolean triedStore;
  private volatile boolean stopped;

  WorkHealth(
      HandlerConfig<?> handling,
      OutcomeRecorder recorder,
      @Nullable KeyOrder order,
      List<? extends Worker<?>> workers) {
    this.handling = handling;
    this.recorder = recorder;
    this.order = order;
    this.workers = workers;
    progress = recorder.progress;
  }

  /**
   * Checks the store in the background until it passes once. From then on, commits show its state.
   */
  void start() {
    verifier.start();
  }

  void stop() {
    stopped = true;
    verifier.interrupt();
  }

  /** Whether the first check of the store has ended, either way. */
  public boolean hasTriedStore() {
    return triedStore;
  }

  private void verifyStore() {
    while (!stopped && unverified != null) {
      try {
        handling.store().verify();
        unverified = null;
        triedStore = true;
      } catch (RuntimeException | Error e) {
        unverified = Secrets.hide(Causes.message(e));
        if (!triedStore) {
          LOG.warn("The inbox is not usable yet: {}", unverified);
        }
        triedStore = true;
        Threads.sleep(VERIFY_EVERY);
      }
    }
  }

  /** Why the consumer, which holds this many messages, can finish none. */
  public Optional<String> obstacle(int held) {
    return progress
        .outage()
        .or(handling.store()::outage)
        .or(() -> Optional.ofNullable(unverified))
        .or(() -> copyProblem().filter(unused -> recorder.stuckCopies() >= held))
        .or(this::missingIds)
        .or(() -> order != null && order.fillsPrefetch() ? Optional.of(FULL) : Optional.empty())
        .or(() -> held <= (order == null ? 0 : order.heldBack()) ? Optional.empty() : stall(held));
  }

  /** Why some failed messages are still held. Others may be getting through. */
  public Optional<String> copyProblem() {
    return recorder.copyProblem();
  }

  private Optional<String> missingIds() {
    return progress.lacksIds()
        ? Optional.of(
            "messages are being parked because they have no usable id: publish them with a message_id, or name their key with key(...) on the consumer's builder")
        : Optional.empty();
  }

  private Optional<String> stall(int held) {
    Duration stalled = progress.sinceMoved();
    if (stalled.compareTo(SHORT_STALL) > 0
        && workers.stream().anyMatch(WorkHealth::waitsForConnection)) {
      return Optional.of(
          "a handler waits for a database connection of its own: the pool is exhausted, or the database is down");
    }
    return stalled.compareTo(handling.timeout().plus(SHORT_STALL)) > 0
        ? Optional.of(
            "it holds "
                + held
                + " messages, and has finished none for "
                + stalled.toSeconds()
                + " s")
        : Optional.empty();
  }

  /** A data source does not tell who waits for it, so only the thread's stack shows this. */
  private static boolean waitsForConnection(Worker<?> worker) {
    return Stream.of(worker.stackTrace())
        .anyMatch(
            frame ->
                frame.getMethodName().equals("getConnection")
                    && frame.getClassName().contains("DataSource"));
  }
}

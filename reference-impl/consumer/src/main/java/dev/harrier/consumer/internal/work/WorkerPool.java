package dev.harrier.consumer.internal.work;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.internal.inbox.TransactionalStore;
import dev.harrier.consumer.internal.retry.Retries;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A consumer's handler threads. A delivery goes one way: from its {@link ConsumerChannel} into the
 * queue here, to a {@link Worker}, to the {@link Committer}, and to the {@link OutcomeRecorder},
 * which marks it for its ack. Thread-safe.
 */
public final class WorkerPool<H> {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerPool.class);

  /** Threads that ignore their interrupt cannot be ended, so only this many more are started. */
  private static final int MOST_STUCK = 64;

  private static final long QUICK_NANOS = MILLISECONDS.toNanos(1);

  private final HandlerConfig<H> handling;
  private final Consumer<String> onIncident;
  private final WorkStats progress = new WorkStats();
  private final BlockingDeque<Delivery> waiting = new LinkedBlockingDeque<>();
  private final List<Worker<H>> workers = new CopyOnWriteArrayList<>();
  private final List<Worker<H>> stuck = new CopyOnWriteArrayList<>();
  private final OutcomeRecorder recorder;
  private final Committers committers;
  private final Committer committer;

  /** How many handlers had returned at the latest overrun, or -1 before the first. */
  private volatile long returnedAtOverrun = -1;

  /** Whether that overrun was a timeout. A drain also interrupts handlers that are not stuck. */
  private volatile boolean timedOut;

  private boolean stopped;

  /** {@code onPaceKnown} is called once, and must not block. */
  public WorkerPool(
      HandlerConfig<H> handling,
      Committers committers,
      Retries retries,
      Consumer<String> onIncident,
      Runnable onPaceKnown) {
    this.handling = handling;
    this.onIncident = onIncident;
    recorder = new OutcomeRecorder(progress, retries, this::batchesAcks, onPaceKnown);
    this.committers = committers;
    committer = committers.acquire(handling);
    startWorkers();
  }

  public WorkStats progress() {
    return progress;
  }

  public void accept(Delivery delivery) {
    progress.received(delivery.message());
    if (waiting.isEmpty() && delivery.channel().unfinished() == 1) {
      progress.moved();
    }
    waiting.add(delivery);
  }

  /** Frees the memory of a dead channel's deliveries, which the broker has taken back. */
  public void dropDead() {
    waiting.removeIf(delivery -> !delivery.isHeld());
  }

  /** Hands back the waiting deliveries that would not be done in this time, at the present pace. */
  public void handBackBeyond(long nanos) {
    long each = Math.max(1, progress.meanHandling().toNanos());
    long fit = Math.min(Integer.MAX_VALUE, Math.max(0, nanos / each - 1)) * handling.concurrency();
    while (waiting.size() > fit) {
      Delivery last = waiting.pollLast();
      if (last != null) {
        last.channel().handBack(last.tag());
      }
    }
  }

  /** The time between two messages while every handler is busy. */
  public long nanosEach() {
    return progress.meanHandling().toNanos() / handling.concurrency();
  }

  /**
   * Acks are batched only when there is an inbox. A crash drops the acks that are still waiting,
   * and without an inbox each of those messages would take effect again.
   */
  boolean batchesAcks() {
    return handling.store().keepsRecords() && nanosEach() < QUICK_NANOS && !waiting.isEmpty();
  }

  /** Replaces the handlers that are past their timeout, whose messages then count as failed. */
  public void replaceOverdue() {
    if (handling.store() instanceof TransactionalStore<H> store) {
      store.cutSlowBatches();
    }
    replaceAfter(handling.timeout(), "its timeout of " + handling.timeout().toMillis() + " ms");
  }

  /** Replaces every handler that is running. */
  public void replaceRunning() {
    replaceAfter(Duration.ZERO, "the drain's deadline");
  }

  public boolean isHandling() {
    return workers.stream().anyMatch(Worker::isHandling);
  }

  /** Whether a handler got stuck, none has returned since, and there is still something to do. */
  public boolean isWedged(int held) {
    boolean noneReturned = returnedAtOverrun == progress.returned.sum();
    return workers.isEmpty() || (noneReturned && ((timedOut && held > 0) || !stuck.isEmpty()));
  }

  public synchronized void stop() {
    stopped = true;
    workers.forEach(worker -> worker.call.retire());
    committers.release(committer);
    handling.store().close();
  }

  private synchronized void replaceAfter(Duration limit, String what) {
    stuck.removeIf(worker -> !worker.isAlive());
    for (Worker<H> worker : List.copyOf(workers)) {
      Delivery delivery = worker.call.abandonAfter(limit);
      if (delivery != null) {
        workers.remove(worker);
        stuck.add(worker);
        timedOut = !limit.isZero();
        returnedAtOverrun = progress.returned.sum();
        progress.overruns.increment();
        String report = "the handler of message " + delivery.message().id() + " overran " + what;
        LOG.error("Interrupted a handler: {}", report, delivery.overrun());
        onIncident.accept(report);
        waiting.addFirst(delivery);
      } else if (!worker.isAlive()) {
        workers.remove(worker);
      }
    }
    startWorkers();
  }

  private void startWorkers() {
    while (!stopped
        && workers.size() < handling.concurrency()
        && stuck.size() < MOST_STUCK + handling.concurrency()) {
      Worker<H> worker =
          new Worker<>(
              handling,
              progress,
              waiting,
              (delivery, outcome) -> committer.submit(recorder, delivery, outcome));
      worker.start();
      workers.add(worker);
    }
  }
}

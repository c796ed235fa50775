package dev.harrier.consumer.internal.work;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.internal.inbox.TransactionalStore;
import dev.harrier.consumer.internal.retry.Retries;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A consumer's handler threads. A delivery goes one way: from its {@link ConsumerChannel} into the
 * {@link DeliveryQueue}, to a {@link Worker}, to the {@link Committer}, and to the {@link
 * OutcomeRecorder}, which marks it for its ack. Thread-safe.
 */
public final class WorkerPool<H> {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerPool.class);

  /** Threads that ignore their interrupt cannot be ended, so only this many more are started. */
  private static final int MOST_STUCK = 64;

  private static final long QUICK_NANOS = MILLISECONDS.toNanos(1);

  private final HandlerConfig<H> handling;
  private final Consumer<String> onIncident;
  private final WorkStats progress = new WorkStats();
  private final DeliveryQueue queue;
  private final WorkHealth health;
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

  /** {@code wake} is called, and must not block, when the prefetch may need to change. */
  public WorkerPool(
      HandlerConfig<H> handling,
      Committers committers,
      LongSupplier memoryLimit,
      Retries retries,
      Consumer<String> onIncident,
      Runnable wake) {
    this.handling = handling;
    this.onIncident = onIncident;
    recorder = new OutcomeRecorder(progress, retries, this::batchesAcks, wake);
    queue = new DeliveryQueue(recorder, handling, memoryLimit, wake);
    health = new WorkHealth(handling, recorder, queue.order(), workers);
    health.start();
    this.committers = committers;
    committer = committers.acquire(handling);
    startWorkers();
  }

  public WorkStats progress() {
    return progress;
  }

  public DeliveryQueue queue() {
    return queue;
  }

  public WorkHealth health() {
    return health;
  }

  public int concurrency() {
    return handling.concurrency();
  }

  /** How many deliveries are held because their copies do not get through. */
  public int stuckCopies() {
    return recorder.stuckCopies();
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
    return handling.store().keepsRecords() && nanosEach() < QUICK_NANOS && queue.hasBacklog();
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
    health.stop();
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
        queue.waiting.addFirst(delivery);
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
              queue.waiting,
              (delivery, outcome) -> committer.submit(recorder, delivery, outcome));
      worker.start();
      workers.add(worker);
    }
  }
}

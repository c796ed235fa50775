package dev.harrier.consumer.internal.work;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.retry.Retries;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A consumer's handler threads and what waits for them. Thread-safe. */
public final class Crew<H> {
  private static final Logger LOG = LoggerFactory.getLogger(Crew.class);

  /** Threads that ignore their interrupt cannot be ended, so only this many more are started. */
  private static final int MOST_STUCK = 64;

  private static final long QUICK_NANOS = MILLISECONDS.toNanos(1);

  private static final Executor SOON =
      CompletableFuture.delayedExecutor(100, MILLISECONDS, Runnable::run);

  private final Handling<H> handling;
  private final Consumer<String> onIncident;
  private final Progress progress = new Progress();
  private final BlockingDeque<Delivery> waiting = new LinkedBlockingDeque<>();
  private final List<Worker<H>> workers = new CopyOnWriteArrayList<>();
  private final List<Worker<H>> stuck = new CopyOnWriteArrayList<>();
  private final Account account;
  private final Settler settler;
  private volatile boolean overranLast;

  /** Whether that overrun was of a timeout. A drain also cuts short handlers that are well. */
  private volatile boolean timedOut;

  private boolean stopped;

  /** {@code onPaceKnown} is called once, and must not block. */
  public Crew(
      Handling<H> handling, Retries retries, Consumer<String> onIncident, Runnable onPaceKnown) {
    this.handling = handling;
    this.onIncident = onIncident;
    account = new Account(progress, retries, this::isInRush, onPaceKnown);
    settler = Settler.join(handling.store());
    hire();
  }

  public Progress progress() {
    return progress;
  }

  public void accept(Delivery delivery) {
    progress.received(delivery.message());
    if (waiting.isEmpty() && delivery.session().unfinished() == 1) {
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
        last.session().handBack(last.tag());
      }
    }
  }

  /** The time between two messages while every handler is busy. */
  public long nanosEach() {
    return progress.meanHandling().toNanos() / handling.concurrency();
  }

  /** Never without an inbox, where each ack that a crash overtakes repeats an effect. */
  boolean isInRush() {
    return handling.store().needsId() && nanosEach() < QUICK_NANOS && !waiting.isEmpty();
  }

  /** Replaces the handlers that are past their timeout, whose messages then count as failed. */
  public void replaceOverdue() {
    handling.store().watch();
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
    return workers.isEmpty() || (overranLast && ((timedOut && held > 0) || !stuck.isEmpty()));
  }

  public synchronized void stop() {
    stopped = true;
    workers.forEach(Worker::retire);
    settler.leave();
  }

  private synchronized void replaceAfter(Duration limit, String what) {
    stuck.removeIf(worker -> !worker.isAlive());
    for (Worker<H> worker : List.copyOf(workers)) {
      Delivery delivery = worker.abandonAfter(limit);
      if (delivery != null) {
        workers.remove(worker);
        stuck.add(worker);
        timedOut = !limit.isZero();
        overranLast = true;
        progress.overruns.increment();
        String report = "the handler of message " + delivery.message().id() + " overran " + what;
        LOG.error("Interrupted a handler: {}", report, delivery.overrun());
        onIncident.accept(report);
        waiting.addFirst(delivery);
      } else if (!worker.isAlive()) {
        workers.remove(worker);
      }
    }
    hire();
  }

  private void hire() {
    while (!stopped
        && workers.size() < handling.concurrency()
        && stuck.size() < MOST_STUCK + handling.concurrency()) {
      Worker<H> worker = new Worker<>(handling, progress, waiting, this::finished);
      worker.start();
      workers.add(worker);
    }
  }

  private void finished(Delivery delivery, Outcome outcome) {
    if (outcome == Outcome.Plain.CLAIMED_ELSEWHERE) {
      SOON.execute(() -> waiting.add(delivery));
      return;
    }
    if (overranLast && delivery.overrun() == null) {
      overranLast = false;
    }
    settler.submit(account, delivery, outcome);
  }
}

package dev.harrier.consumer.internal.work;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.Store;
import dev.harrier.consumer.internal.retry.Retries;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/**
 * Turns outcomes into commits and acks, on a thread of its own. Whatever is waiting when it comes
 * round shares one commit and one ack. A commit never waits for more, nor for a handler still
 * running.
 *
 * <p>An ack can cost the broker more than the message did. So in a rush, while quick handlers have
 * more messages in hand, acks for work that is already committed are gathered by count. They go as
 * soon as the rush ends, and {@link #BACKSTOP} frees them from a handler that turns out slow.
 */
final class Settler {
  /** Keeps one script from holding Redis for long. */
  private static final int LARGEST_BATCH = 500;

  private static final int ENOUGH_ACKS = 250;
  private static final Duration BACKSTOP = Duration.ofMillis(10);

  private final Store<?> store;
  private final Retries retries;
  private final Progress progress;
  private final BlockingQueue<Finished> waiting = new LinkedBlockingQueue<>();
  private final BooleanSupplier inRush;
  private final Semaphore acksDue = new Semaphore(0);

  /** Sessions that may have acks waiting behind an unfinished delivery. */
  private final Set<Session> owing = new HashSet<>();

  private final Thread thread;
  private final Runnable onPaceKnown;
  private boolean paceKnown;

  private record Finished(Delivery delivery, Outcome outcome) {}

  Settler(
      Store<?> store,
      Retries retries,
      Progress progress,
      BooleanSupplier inRush,
      Runnable onPaceKnown) {
    this.inRush = inRush;
    this.onPaceKnown = onPaceKnown;
    this.store = store;
    this.retries = retries;
    this.progress = progress;
    thread = Threads.start("settle", this::run);
  }

  void submit(Delivery delivery, Outcome outcome) {
    if (outcome instanceof Outcome.Failed failed) {
      handOff(delivery, failed.cause());
    } else {
      waiting.add(new Finished(delivery, outcome));
      if (!(outcome instanceof Outcome.Staged)
          && acksDue.availablePermits() == 0
          && isDue(delivery)) {
        acksDue.release();
      }
    }
  }

  /** Most of the prefetch must stay in motion. */
  private boolean isDue(Delivery delivery) {
    return waiting.size() >= Math.min(ENOUGH_ACKS, delivery.session().limit() / 4)
        || !inRush.getAsBoolean();
  }

  private Finished next() throws InterruptedException {
    Finished next = owing.isEmpty() ? null : waiting.poll(BACKSTOP.toNanos(), NANOSECONDS);
    if (next == null) {
      owing.forEach(Session::flush);
      owing.clear();
      next = waiting.take();
    }
    acksDue.drainPermits();
    if (!(next.outcome() instanceof Outcome.Staged) && !isDue(next.delivery())) {
      acksDue.tryAcquire(BACKSTOP.toNanos(), NANOSECONDS);
    }
    return next;
  }

  void stop() {
    thread.interrupt();
  }

  private void run() {
    List<Finished> batch = new ArrayList<>();
    Backoff backoff = new Backoff();
    try {
      while (true) {
        if (batch.isEmpty()) {
          progress.outageOver();
          backoff.reset();
          batch.add(next());
        }
        waiting.drainTo(batch, LARGEST_BATCH - batch.size());
        try {
          settle(batch);
          batch.clear();
        } catch (RuntimeException | Error e) {
          // The commit may have happened. Repeating it is safe, as its records would then exist.
          progress.outage(
              e instanceof UnavailableException outage
                  ? outage
                  : new UnavailableException(e.toString(), e));
          Thread.sleep(backoff.next().toMillis());
          batch.removeIf(finished -> !finished.delivery().isHeld());
          waiting.removeIf(finished -> !finished.delivery().isHeld());
        }
      }
    } catch (InterruptedException stopped) {
      progress.outageOver();
    }
  }

  private void settle(List<Finished> batch) {
    List<Outcome.Staged> staged = new ArrayList<>();
    for (Finished finished : batch) {
      if (finished.outcome() instanceof Outcome.Staged effects) {
        staged.add(effects);
      }
    }
    Iterator<Outcome> committed =
        (staged.isEmpty() ? List.<Outcome>of() : store.commit(staged)).iterator();

    for (Finished finished : batch) {
      Delivery delivery = finished.delivery();
      Outcome outcome =
          finished.outcome() instanceof Outcome.Staged ? committed.next() : finished.outcome();
      if (outcome instanceof Outcome.Failed failed) {
        handOff(delivery, failed.cause());
      } else {
        (outcome == Outcome.Plain.APPLIED ? progress.applied : progress.duplicates).increment();
        delivery.session().finish(delivery.tag());
        owing.add(delivery.session());
      }
    }
    progress.moved();
    boolean rush = inRush.getAsBoolean();
    owing.removeIf(session -> session.flushInOrder(rush ? BACKSTOP : Duration.ZERO));
    if (!paceKnown && progress.knowsPace()) {
      paceKnown = true;
      onPaceKnown.run();
    }
  }

  private void handOff(Delivery delivery, Throwable cause) {
    retries.handOff(
        delivery.message(),
        cause,
        new Retries.Original() {
          @Override
          public boolean isHeld() {
            return delivery.isHeld();
          }

          @Override
          public void onCopied(boolean parked) {
            (parked ? progress.parked : progress.retried).increment();
            progress.moved();
            delivery.session().finish(delivery.tag());
            delivery.session().flush();
          }
        });
  }
}

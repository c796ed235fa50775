package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.Store;
import dev.harrier.consumer.internal.retry.Retries;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Threads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Turns outcomes into commits and acks, on a thread of its own. Whatever is waiting when it comes
 * round shares one commit and one ack. It never waits for more, nor for a handler still running.
 */
final class Settler {
  /** Keeps one script from holding Redis for long. */
  private static final int LARGEST_BATCH = 500;

  private final Store<?> store;
  private final Retries retries;
  private final Progress progress;
  private final BlockingQueue<Finished> waiting = new LinkedBlockingQueue<>();
  private final Thread thread;

  private record Finished(Delivery delivery, Outcome outcome) {}

  Settler(Store<?> store, Retries retries, Progress progress) {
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
    }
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
          batch.add(waiting.take());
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
    Set<Session> sessions = new HashSet<>();
    for (Finished finished : batch) {
      Delivery delivery = finished.delivery();
      Outcome outcome =
          finished.outcome() instanceof Outcome.Staged ? committed.next() : finished.outcome();
      if (outcome instanceof Outcome.Failed failed) {
        handOff(delivery, failed.cause());
      } else {
        (outcome == Outcome.Plain.APPLIED ? progress.applied : progress.duplicates).increment();
        delivery.session().finish(delivery.tag());
        sessions.add(delivery.session());
      }
    }
    progress.moved();
    sessions.forEach(Session::flush);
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

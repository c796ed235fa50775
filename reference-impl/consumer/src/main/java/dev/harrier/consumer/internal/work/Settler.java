package dev.harrier.consumer.internal.work;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.Store;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * Turns outcomes into commits and acks, on a thread of its own. Whatever is waiting when it comes
 * round shares one commit and one ack. A commit never waits for more, nor for a handler still
 * running.
 *
 * <p>An ack can cost the broker more than the message did. So in a rush, while quick handlers have
 * more messages in hand, acks for work that is already committed are gathered by count. They go as
 * soon as the rush ends, and {@link #BACKSTOP} frees them from a handler that turns out slow.
 *
 * <p>Consumers that have the same store have the same settler.
 */
final class Settler {
  /** Keeps one script from holding Redis for long. */
  private static final int LARGEST_BATCH = 500;

  private static final int ENOUGH_ACKS = 250;
  private static final Duration BACKSTOP = Duration.ofMillis(10);

  private static final Map<Store<?>, Settler> RUNNING = new HashMap<>();

  private final Store<?> store;
  private final BlockingQueue<Finished> waiting = new LinkedBlockingQueue<>();

  private final Semaphore acksDue = new Semaphore(0);

  /** Held while settling, and guards the two collections below. */
  private final ReentrantLock turn = new ReentrantLock();

  /** Sessions that may have acks waiting behind an unfinished delivery. */
  private final Map<Session, Account> owing = new HashMap<>();

  /** Those who have been told of the present outage. */
  private final Set<Account> waitingOutOutage = new HashSet<>();

  private final Thread thread;
  private int users;

  private record Finished(Account account, Delivery delivery, Outcome outcome) {}

  private Settler(Store<?> store) {
    this.store = store;
    thread = Threads.start("settle", this::run);
  }

  static Settler join(Store<?> store) {
    synchronized (RUNNING) {
      Settler settler = RUNNING.computeIfAbsent(store, Settler::new);
      settler.users++;
      return settler;
    }
  }

  /** The last to leave ends the thread and closes the store. */
  void leave() {
    synchronized (RUNNING) {
      if (--users == 0) {
        RUNNING.remove(store);
        thread.interrupt();
        store.close();
      }
    }
  }

  void submit(Account account, Delivery delivery, Outcome outcome) {
    if (outcome instanceof Outcome.Failed failed) {
      account.failed(delivery, failed.cause());
      return;
    }
    Finished finished = new Finished(account, delivery, outcome);
    if (outcome instanceof Outcome.Staged && settledOnTheSpot(finished)) {
      return;
    }
    waiting.add(finished);
    if (acksDue.availablePermits() == 0 && isDue(finished)) {
      acksDue.release();
    }
  }

  /** A consumer's only message is settled by its handler's thread, which saves it a hand-over. */
  private boolean settledOnTheSpot(Finished finished) {
    if (!waiting.isEmpty() || finished.delivery().session().unfinished() != 1 || !turn.tryLock()) {
      return false;
    }
    try {
      if (!waitingOutOutage.isEmpty()) {
        return false;
      }
      settle(List.of(finished));
      return true;
    } catch (RuntimeException | Error leftToTheSettlersThread) {
      return false;
    } finally {
      turn.unlock();
    }
  }

  private void inTurn(Runnable work) {
    turn.lock();
    try {
      work.run();
    } finally {
      turn.unlock();
    }
  }

  /** Most of the prefetch must stay in motion. */
  private boolean isDue(Finished finished) {
    return finished.outcome() instanceof Outcome.Staged
        || waiting.size() >= Math.min(ENOUGH_ACKS, finished.delivery().session().limit() / 4)
        || !finished.account().isInRush();
  }

  private Finished next() throws InterruptedException {
    Finished next = waiting.poll(BACKSTOP.toNanos(), NANOSECONDS);
    if (next == null) {
      inTurn(
          () -> {
            owing.keySet().forEach(Session::flush);
            owing.clear();
          });
      next = waiting.take();
    }
    acksDue.drainPermits();
    if (!isDue(next)) {
      acksDue.tryAcquire(BACKSTOP.toNanos(), NANOSECONDS);
    }
    return next;
  }

  private void run() {
    List<Finished> batch = new ArrayList<>();
    Backoff backoff = new Backoff();
    try {
      while (true) {
        if (batch.isEmpty()) {
          inTurn(this::outageOver);
          backoff.reset();
          batch.add(next());
        }
        waiting.drainTo(batch, LARGEST_BATCH - batch.size());
        try {
          inTurn(() -> settle(batch));
          batch.clear();
        } catch (RuntimeException | Error e) {
          // The commit may have happened. Repeating it is safe, as its records would then exist.
          UnavailableException failure =
              e instanceof UnavailableException outage
                  ? outage
                  : new UnavailableException(e.toString(), e);
          inTurn(() -> outage(batch, failure));
          Thread.sleep(backoff.next().toMillis());
          batch.removeIf(finished -> !finished.delivery().isHeld());
          waiting.removeIf(finished -> !finished.delivery().isHeld());
        }
      }
    } catch (InterruptedException stopped) {
      inTurn(this::outageOver);
    }
  }

  private void outage(List<Finished> batch, UnavailableException failure) {
    Stream.concat(batch.stream(), waiting.stream())
        .map(Finished::account)
        .forEach(waitingOutOutage::add);
    waitingOutOutage.forEach(account -> account.progress.outage(failure));
  }

  private void outageOver() {
    waitingOutOutage.forEach(account -> account.progress.outageOver());
    waitingOutOutage.clear();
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
        finished.account().failed(delivery, failed.cause());
      } else {
        finished.account().done(delivery, outcome);
        owing.put(delivery.session(), finished.account());
      }
    }
    owing
        .entrySet()
        .removeIf(
            owed ->
                owed.getKey().flushInOrder(owed.getValue().isInRush() ? BACKSTOP : Duration.ZERO));
  }
}

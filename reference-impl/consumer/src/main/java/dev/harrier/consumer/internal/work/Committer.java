package dev.harrier.consumer.internal.work;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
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
 * Commits staged effects and sends acks, on a thread of its own. Whatever is waiting shares one
 * commit and one ack. A commit never waits for more, nor for a handler that is still running.
 *
 * <p>An ack can cost the broker more than the message did. So while quick handlers have more
 * messages waiting, acks for committed work are batched by count. They go as soon as the handlers
 * catch up, or after {@link #LONGEST_ACK_DELAY} if a handler turns out slow.
 */
final class Committer {
  /** Keeps one script from holding Redis for long. */
  private static final int LARGEST_BATCH = 500;

  private static final int ENOUGH_ACKS = 250;
  private static final Duration LONGEST_ACK_DELAY = Duration.ofMillis(10);

  private final BlockingQueue<Finished> waiting = new LinkedBlockingQueue<>();

  private final Semaphore acksDue = new Semaphore(0);

  /** Held while settling, and guards the two collections below. */
  private final ReentrantLock lock = new ReentrantLock();

  /** Channels that may have acks waiting behind an unfinished delivery. */
  private final Map<ConsumerChannel, OutcomeRecorder> withUnsentAcks = new HashMap<>();

  /** The consumers that the present outage has been reported to. */
  private final Set<OutcomeRecorder> inOutage = new HashSet<>();

  private final Thread thread;

  private record Finished(OutcomeRecorder recorder, Delivery delivery, Outcome outcome) {}

  Committer() {
    thread = Threads.start("commit", this::run);
  }

  void stop() {
    thread.interrupt();
  }

  void submit(OutcomeRecorder recorder, Delivery delivery, Outcome outcome) {
    if (outcome instanceof Outcome.Failed failed) {
      recorder.failed(delivery, failed.cause());
      return;
    }
    Finished finished = new Finished(recorder, delivery, outcome);
    if (outcome instanceof Outcome.Staged && settledInline(finished)) {
      return;
    }
    waiting.add(finished);
    if (acksDue.availablePermits() == 0 && isDue(finished)) {
      acksDue.release();
    }
  }

  /** A consumer's only message is settled by its handler's thread, which saves a thread switch. */
  private boolean settledInline(Finished finished) {
    if (!waiting.isEmpty() || finished.delivery().channel().unfinished() != 1 || !lock.tryLock()) {
      return false;
    }
    try {
      if (!inOutage.isEmpty()) {
        return false;
      }
      settle(List.of(finished));
      return true;
    } catch (RuntimeException | Error leftToTheCommittersThread) {
      return false;
    } finally {
      lock.unlock();
    }
  }

  private void locked(Runnable work) {
    lock.lock();
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }

  /**
   * A batch of acks is at most a quarter of the prefetch, or the handlers would run out of work. An
   * ordered delivery never waits, since the next of its key starts only once it is recorded.
   */
  private boolean isDue(Finished finished) {
    return finished.outcome() instanceof Outcome.Staged
        || finished.delivery().turn().isOrdered()
        || waiting.size() >= Math.min(ENOUGH_ACKS, finished.delivery().channel().limit() / 4)
        || !finished.recorder().batchesAcks();
  }

  private Finished next() throws InterruptedException {
    Finished next = waiting.poll(LONGEST_ACK_DELAY.toNanos(), NANOSECONDS);
    if (next == null) {
      locked(
          () -> {
            withUnsentAcks.keySet().forEach(ConsumerChannel::flush);
            withUnsentAcks.clear();
          });
      next = waiting.take();
    }
    acksDue.drainPermits();
    if (!isDue(next)) {
      acksDue.tryAcquire(LONGEST_ACK_DELAY.toNanos(), NANOSECONDS);
    }
    return next;
  }

  private void run() {
    List<Finished> batch = new ArrayList<>();
    Backoff backoff = new Backoff();
    try {
      while (true) {
        if (batch.isEmpty()) {
          locked(this::outageOver);
          backoff.reset();
          batch.add(next());
        }
        waiting.drainTo(batch, LARGEST_BATCH - batch.size());
        try {
          locked(() -> settle(batch));
          batch.clear();
        } catch (RuntimeException | Error e) {
          // The commit may have happened. Repeating it is safe, as its records would then exist.
          UnavailableException failure =
              e instanceof UnavailableException outage
                  ? outage
                  : new UnavailableException(e.toString(), e);
          locked(() -> outage(batch, failure));
          Thread.sleep(backoff.next().toMillis());
          batch.removeIf(finished -> !finished.delivery().isHeld());
          waiting.removeIf(finished -> !finished.delivery().isHeld());
        }
      }
    } catch (InterruptedException stopped) {
      locked(this::outageOver);
    }
  }

  private void outage(List<Finished> batch, UnavailableException failure) {
    Stream.concat(batch.stream(), waiting.stream()).map(Finished::recorder).forEach(inOutage::add);
    inOutage.forEach(recorder -> recorder.progress.outage(failure));
  }

  private void outageOver() {
    inOutage.forEach(recorder -> recorder.progress.outageOver());
    inOutage.clear();
  }

  private void settle(List<Finished> batch) {
    List<Outcome.Staged> staged = new ArrayList<>();
    for (Finished finished : batch) {
      if (finished.outcome() instanceof Outcome.Staged effects) {
        staged.add(effects);
      }
    }
    Iterator<Outcome> committed =
        (staged.isEmpty() ? List.<Outcome>of() : staged.get(0).store().commit(staged)).iterator();

    for (Finished finished : batch) {
      Delivery delivery = finished.delivery();
      Outcome outcome =
          finished.outcome() instanceof Outcome.Staged ? committed.next() : finished.outcome();
      if (outcome instanceof Outcome.Failed failed) {
        finished.recorder().failed(delivery, failed.cause());
      } else {
        finished.recorder().done(delivery, outcome);
        withUnsentAcks.put(delivery.channel(), finished.recorder());
      }
    }
    withUnsentAcks.keySet().stream()
        .map(ConsumerChannel::link)
        .distinct()
        .toList()
        .forEach(this::sendAcks);
  }

  /** The acks of many consumers share a write. */
  private void sendAcks(AmqpConnection link) {
    try {
      link.writeTogether(() -> withUnsentAcks.entrySet().removeIf(owed -> flushIfOn(link, owed)));
    } catch (IOException e) {
      link.sever("sending acks failed: " + AmqpErrors.describe(e));
    }
  }

  /** Sends a channel's due acks if it is on this link, and tells whether it now owes none. */
  private static boolean flushIfOn(
      AmqpConnection link, Map.Entry<ConsumerChannel, OutcomeRecorder> owed) {
    ConsumerChannel channel = owed.getKey();
    return channel.link().equals(link)
        && channel.flushInOrder(owed.getValue().batchesAcks() ? LONGEST_ACK_DELAY : Duration.ZERO);
  }
}

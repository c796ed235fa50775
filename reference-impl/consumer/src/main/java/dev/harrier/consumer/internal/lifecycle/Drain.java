package dev.harrier.consumer.internal.lifecycle;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a channel with as few redeliveries as its deadline allows: cancel, finish or hand back,
 * settle, close.
 *
 * <p>A quorum queue takes about 32 unanswered commands from a channel. The channel keeps back any
 * more, and forgets them if it closes. So acks here are few and spaced, and the close waits.
 */
final class Drain {
  private static final Logger LOG = LoggerFactory.getLogger(Drain.class);
  private static final Duration PACE = Duration.ofMillis(25);
  private static final int STRAGGLERS_EVERY = 20;
  private static final Duration LINGER = Duration.ofMillis(100);
  private static final long LONGEST_RESERVE_NANOS = SECONDS.toNanos(1);

  private Drain() {}

  /** {@code inFlight} is how long to wait, before the cancel, for deliveries on their way. */
  static void run(
      @Nullable ConsumerChannel channel, WorkerPool<?> pool, Duration inFlight, Deadline deadline) {
    Deadline workUntil = workUntil(deadline);
    if (channel != null) {
      end(
          channel,
          pool,
          Duration.ofNanos(Math.min(reserve(deadline), inFlight.toNanos())),
          workUntil);
    }
    pool.dropDead();
    // Even with the channel gone, a handler is given its time before it is interrupted.
    workUntil.await(() -> !pool.isHandling());
    pool.replaceRunning();
  }

  /** Leaves time to settle and close. */
  static Deadline workUntil(Deadline deadline) {
    return new Deadline(deadline.nanos() - reserve(deadline));
  }

  private static long reserve(Deadline deadline) {
    return Math.min(LONGEST_RESERVE_NANOS, deadline.remainingNanos() / 4);
  }

  private static void end(
      ConsumerChannel channel, WorkerPool<?> pool, Duration inFlight, Deadline workUntil) {
    try {
      channel.quiesce(inFlight);
      channel.cancel();
      do {
        finishHeld(channel, pool, workUntil);
        channel.sendAcks(true);
        long received = channel.received();
        channel.roundTrip();
        Threads.sleep(LINGER);
        channel.roundTrip();
        if (channel.received() == received) {
          break; // Otherwise a delivery was already on its way at the cancel.
        }
      } while (!workUntil.passed());
      channel.sendAcks(true);
    } catch (IOException | ShutdownSignalException e) {
      LOG.warn(
          "A drain was cut short, and the broker requeues the rest: {}", AmqpErrors.describe(e));
    }
    channel.close();
  }

  private static void finishHeld(ConsumerChannel channel, WorkerPool<?> pool, Deadline workUntil) {
    for (int round = 1; channel.unfinished() > 0 && !workUntil.passed(); round++) {
      pool.handBackBeyond(workUntil.remainingNanos());
      channel.sendAcks(round % STRAGGLERS_EVERY == 0);
      Threads.sleep(PACE);
    }
    pool.handBackBeyond(workUntil.remainingNanos());
  }
}

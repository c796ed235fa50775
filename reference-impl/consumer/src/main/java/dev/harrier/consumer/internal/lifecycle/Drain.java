package dev.harrier.consumer.internal.lifecycle;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.DeliveryQueue;
import dev.harrier.consumer.internal.work.KeyOrder;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a channel with as few redeliveries as its deadline allows: cancel, finish or hand back,
 * settle, close. One handler keeps its queue's order, so it finishes before it cancels.
 *
 * <p>A quorum queue takes about 32 unanswered commands from a channel. The channel keeps back any
 * more, and forgets them if it closes. So acks here are few and spaced, and the close waits.
 */
final class Drain {
  private static final Logger LOG = LoggerFactory.getLogger(Drain.class);
  private static final Duration PACE = Duration.ofMillis(25);
  private static final int ROUNDS_PER_OUT_OF_ORDER_ACK = 20;
  private static final Duration LINGER = Duration.ofMillis(100);
  private static final long LONGEST_RESERVE_NANOS = SECONDS.toNanos(1);

  private Drain() {}

  /** {@code inFlight} is how long to wait, before the cancel, for deliveries on their way. */
  static void run(
      @Nullable ConsumerChannel channel, WorkerPool<?> pool, Duration inFlight, Deadline deadline) {
    Deadline workUntil = workUntil(deadline);
    KeyOrder order = pool.queue().order();
    if (channel != null && order != null) {
      OrderedDrain.end(channel, pool, order, workUntil);
    } else if (channel != null) {
      end(
          channel,
          pool,
          Duration.ofNanos(Math.min(reserve(deadline), inFlight.toNanos())),
          workUntil);
    }
    pool.queue().dropDead();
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
      if (pool.concurrency() == 1 && !finishInOrder(channel, pool, workUntil)) {
        close(channel);
        return;
      }
      channel.cancel();
      do {
        finishHeld(channel, pool, workUntil);
        channel.sendAcks(true);
        long received = channel.received();
        linger(channel);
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

  /**
   * With single active consumer, a cancel starts a standby on the next messages. So the
   * subscription stays until what is held is finished, and the acks that are held back keep more
   * from coming.
   *
   * @return false if some must go back. Only closing returns them before a standby starts.
   */
  private static boolean finishInOrder(
      ConsumerChannel channel, WorkerPool<?> pool, Deadline workUntil) {
    DeliveryQueue queue = pool.queue();
    boolean finished =
        workUntil.await(
            () -> {
              queue.suspects().skipWaiting();
              if (!queue.fits(workUntil.remainingNanos(), pool.progress().sustainedHandling())) {
                queue.skipWaiting();
              }
              return channel.unfinished() == 0;
            });
    if (!finished) {
      queue.skipWaiting();
      channel.retire();
    }
    return !channel.isRetiring();
  }

  /** Acknowledges what is finished, and closes. The broker requeues the rest, in order. */
  static void close(ConsumerChannel channel) {
    try {
      channel.sendAcks(true);
      linger(channel);
      channel.sendAcks(true);
    } catch (IOException | ShutdownSignalException e) {
      LOG.debug("A channel closed before its last acks were confirmed", e);
    }
    channel.close();
  }

  /** Gives the broker time to pass on the commands that it has held back for this channel. */
  private static void linger(ConsumerChannel channel) throws IOException {
    channel.roundTrip();
    Threads.sleep(LINGER);
    channel.roundTrip();
  }

  private static void finishHeld(ConsumerChannel channel, WorkerPool<?> pool, Deadline workUntil) {
    for (int round = 1; channel.unfinished() > 0 && !workUntil.passed(); round++) {
      pool.queue().suspects().skipWaiting();
      pool.queue().handBackBeyond(workUntil.remainingNanos());
      channel.sendAcks(round % ROUNDS_PER_OUT_OF_ORDER_ACK == 0);
      Threads.sleep(PACE);
    }
    pool.queue().handBackBeyond(workUntil.remainingNanos());
  }
}

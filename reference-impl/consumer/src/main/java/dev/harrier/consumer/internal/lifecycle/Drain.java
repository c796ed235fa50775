package dev.harrier.consumer.internal.lifecycle;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.consumer.internal.link.Failures;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import dev.harrier.consumer.internal.work.Crew;
import dev.harrier.consumer.internal.work.Session;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a session with as few redeliveries as its deadline allows: cancel, finish or hand back,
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
  static void run(@Nullable Session session, Crew<?> crew, Duration inFlight, Deadline deadline) {
    Deadline workUntil = workUntil(deadline);
    if (session != null) {
      end(
          session,
          crew,
          Duration.ofNanos(Math.min(reserve(deadline), inFlight.toNanos())),
          workUntil);
    }
    crew.dropDead();
    // Even with the channel gone, a handler is given its time before it is interrupted.
    workUntil.await(() -> !crew.isHandling());
    crew.replaceRunning();
  }

  /** Leaves time to settle and close. */
  static Deadline workUntil(Deadline deadline) {
    return new Deadline(deadline.nanos() - reserve(deadline));
  }

  private static long reserve(Deadline deadline) {
    return Math.min(LONGEST_RESERVE_NANOS, deadline.remainingNanos() / 4);
  }

  private static void end(Session session, Crew<?> crew, Duration inFlight, Deadline workUntil) {
    try {
      session.quiesce(inFlight);
      session.cancel();
      do {
        finishHeld(session, crew, workUntil);
        session.sendAcks(true);
        long received = session.received();
        session.roundTrip();
        Threads.sleep(LINGER);
        session.roundTrip();
        if (session.received() == received) {
          break; // Otherwise a delivery was already on its way at the cancel.
        }
      } while (!workUntil.passed());
      session.sendAcks(true);
    } catch (IOException | ShutdownSignalException e) {
      LOG.warn("A drain was cut short, and the broker requeues the rest: {}", Failures.describe(e));
    }
    session.close();
  }

  private static void finishHeld(Session session, Crew<?> crew, Deadline workUntil) {
    for (int round = 1; session.unfinished() > 0 && !workUntil.passed(); round++) {
      crew.handBackBeyond(workUntil.remainingNanos());
      session.sendAcks(round % STRAGGLERS_EVERY == 0);
      Threads.sleep(PACE);
    }
    crew.handBackBeyond(workUntil.remainingNanos());
  }
}

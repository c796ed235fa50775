package dev.harrier.harness.load;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Recorder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/**
 * Offers the load on a thread of its own: the backlog, the steady rate, and then a trickle until it
 * is closed, so that a late recovery finds work.
 */
public final class Generator implements AutoCloseable {
  private static final long TRICKLE_MICROS = 20_000;
  private static final long TOLERATED_LAG_MICROS = 1_000_000;

  private final Load load;
  private final Publisher publisher;
  private final Recorder recorder;
  private final Kinds kinds;
  private final Thread thread = new Thread(this::offer, "harrier-load");
  private final CountDownLatch steadyDone = new CountDownLatch(1);
  private volatile boolean paused;
  private volatile boolean stopping;
  private long originMicros;
  private long onTimeCpuNanos;
  private long onTimeMicros;
  private boolean late;
  private boolean doubted;

  public Generator(Load load, Publisher publisher, Recorder recorder, long seed) {
    this.load = load;
    this.publisher = publisher;
    this.recorder = recorder;
    this.kinds = new Kinds(load, seed);
    thread.setDaemon(true);
  }

  public void start() {
    thread.start();
  }

  /** Whether the backlog and the steady rate have been offered in full. */
  public boolean offered() {
    return steadyDone.getCount() == 0;
  }

  /** While the load is paused its schedule stands still: nothing falls due. */
  public void pause(boolean pause) {
    paused = pause;
  }

  /** Publishes healthy messages as fast as the broker takes them, all to expire at one moment. */
  public void publishExpiring(int count, long expiresMicros) throws InterruptedException {
    long now = recorder.nowMicros();
    int sent = 0;
    while (sent < count && publisher.publish(Kind.OK, now, OptionalLong.of(expiresMicros))) {
      sent++;
    }
  }

  /** Stops offering. A publish that is blocked ends only when the publisher closes. */
  @Override
  public void close() {
    stopping = true;
    thread.interrupt();
  }

  public boolean awaitStop(Duration limit) throws InterruptedException {
    thread.join(limit.toMillis());
    return !thread.isAlive();
  }

  private void offer() {
    try {
      long start = recorder.nowMicros();
      for (int i = 0; i < load.backlog() && !stopping; i++) {
        publisher.publish(kinds.next(), start, OptionalLong.empty());
      }
      originMicros = recorder.nowMicros();
      for (long i = 0; i < load.steadyMessages() && !stopping; i++) {
        long due = awaitDue(load.dueOffsetMicros(i));
        noteLag(due);
        publisher.publish(kinds.next(), due, OptionalLong.empty());
      }
      steadyDone.countDown();
      originMicros = recorder.nowMicros();
      for (long i = 1; !stopping; i++) {
        publisher.publish(Kind.OK, awaitDue(i * TRICKLE_MICROS), OptionalLong.empty());
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      recorder.event(new Event.Doubt(Event.Scope.EVIDENCE, "The load generator failed: " + e));
      steadyDone.countDown();
    }
  }

  private long awaitDue(long offsetMicros) throws InterruptedException {
    while (true) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      long now = recorder.nowMicros();
      if (paused) {
        Thread.sleep(10);
        originMicros += recorder.nowMicros() - now;
      } else if (now >= originMicros + offsetMicros) {
        return originMicros + offsetMicros;
      } else {
        LockSupport.parkNanos((originMicros + offsetMicros - now) * 1000);
      }
    }
  }

  /** Time spent waiting for the broker is the broker's latency. Time spent computing is not. */
  private void noteLag(long dueMicros) {
    long now = recorder.nowMicros();
    long lag = now - dueMicros;
    if (lag < TOLERATED_LAG_MICROS / 10) {
      late = false;
    } else if (!late) {
      late = true;
      onTimeMicros = now;
      onTimeCpuNanos = cpuNanos();
    } else if (lag > TOLERATED_LAG_MICROS
        && now - onTimeMicros > TOLERATED_LAG_MICROS
        && !doubted) {
      doubted = (cpuNanos() - onTimeCpuNanos) / 1000 > (now - onTimeMicros) / 2;
      if (doubted) {
        recorder.event(
            new Event.Doubt(
                Event.Scope.TIMING,
                "The generator cannot keep up "
                    + load.rate()
                    + " on this machine. Lower load.rate."));
      }
    }
  }

  private static long cpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }
}

package dev.harrier.consumer.internal.link;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the broker for a sign of life, on a channel and a thread of its own. Thread-safe. */
final class Prober {
  private static final Logger LOG = LoggerFactory.getLogger(Prober.class);
  private static final long ALWAYS_RECENT_NANOS = MILLISECONDS.toNanos(10);

  /** Keeps the time spent waiting for answers under a twentieth, however far away the broker is. */
  private static final int RECENT_ROUND_TRIPS = 20;

  /** The first round trips of a new process are slow, and say little about the network. */
  private static final int ENOUGH_ANSWERS = 20;

  private final Channel channel;
  private final WatchedSocket socket;
  private final Executor thread = Threads.serial("probe");
  private final AtomicBoolean asking = new AtomicBoolean();
  private volatile long answeredNanos = System.nanoTime();
  private volatile long quickestNanos;
  private final AtomicInteger answers = new AtomicInteger();

  Prober(Channel channel, WatchedSocket socket) {
    this.channel = channel;
    this.socket = socket;
  }

  /** Never blocks. */
  void probe() {
    if (asking.compareAndSet(false, true)) {
      thread.execute(this::ask);
    }
  }

  /** Whether the broker has sent anything in the last 10 ms, or the last 20 round trips. */
  boolean hasHeardRecently() {
    long now = System.nanoTime();
    return Math.min(now - socket.lastReadNanos(), now - answeredNanos)
        < Math.max(
            ALWAYS_RECENT_NANOS,
            answers.get() < ENOUGH_ANSWERS ? 0 : quickestNanos * RECENT_ROUND_TRIPS);
  }

  /** Asks for something that needs no permission and touches no queue. */
  private void ask() {
    long started = System.nanoTime();
    try {
      channel.asyncCompletableRpc(new AMQP.Channel.Flow.Builder().active(true).build()).join();
      long now = System.nanoTime();
      quickestNanos = quickestNanos == 0 ? now - started : Math.min(quickestNanos, now - started);
      answeredNanos = now;
      answers.updateAndGet(count -> Math.min(ENOUGH_ANSWERS, count + 1));
    } catch (IOException | RuntimeException e) {
      LOG.debug("A probe failed", e);
    } finally {
      asking.set(false);
    }
  }
}

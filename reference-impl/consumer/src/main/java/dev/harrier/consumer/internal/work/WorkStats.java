package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.ConsumerStats;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A consumer's counts, its mean handling time and its outages. Thread-safe. */
public final class WorkStats {
  private static final Logger LOG = LoggerFactory.getLogger(WorkStats.class);
  private static final int SMOOTHING = 16;

  private final LongAdder received = new LongAdder();
  final LongAdder applied = new LongAdder();
  final LongAdder duplicates = new LongAdder();
  final LongAdder retried = new LongAdder();
  final LongAdder parked = new LongAdder();
  final LongAdder overruns = new LongAdder();

  /** Handler calls that ended within their timeout. */
  final LongAdder returned = new LongAdder();

  private final AtomicLong meanNanos = new AtomicLong();
  private final AtomicLong meanBytes = new AtomicLong();

  /** By the thread that is waiting it out. */
  private final Map<Thread, String> outages = new ConcurrentHashMap<>();

  private final List<LongConsumer> listeners = new CopyOnWriteArrayList<>();
  private volatile long movedAtNanos = System.nanoTime();

  public void onHandled(LongConsumer listener) {
    listeners.add(listener);
  }

  /** Each of these messages took this long. */
  void handled(long nanos, int messages) {
    meanNanos.accumulateAndGet(nanos, WorkStats::smooth);
    for (LongConsumer listener : listeners) {
      for (int i = 0; i < messages; i++) {
        listener.accept(nanos);
      }
    }
  }

  void received(Message message) {
    received.increment();
    meanBytes.accumulateAndGet(message.properties().getBodySize(), WorkStats::smooth);
  }

  private static long smooth(long mean, long sample) {
    return mean == 0 ? sample : mean + (sample - mean) / SMOOTHING;
  }

  /** Whether the means rest on enough messages to act on. */
  public boolean knowsPace() {
    return applied.sum() >= 100;
  }

  public long meanBytes() {
    return meanBytes.get();
  }

  /** Ends a stall: something was finished, or work came after an idle time. */
  void moved() {
    movedAtNanos = System.nanoTime();
  }

  void outage(UnavailableException failure) {
    if (outages.isEmpty()) {
      LOG.warn("Messages are kept, unacknowledged, until this ends: {}", failure.getMessage());
    }
    outages.put(Thread.currentThread(), String.valueOf(failure.getMessage()));
  }

  void outageOver() {
    outages.remove(Thread.currentThread());
  }

  public Optional<String> outage() {
    return outages.values().stream().findAny();
  }

  public Duration meanHandling() {
    return Duration.ofNanos(meanNanos.get());
  }

  public ConsumerStats stats(int held, int prefetch, long queueDepth) {
    return new ConsumerStats(
        received.sum(),
        applied.sum(),
        duplicates.sum(),
        retried.sum(),
        parked.sum(),
        overruns.sum(),
        held,
        prefetch,
        queueDepth,
        meanHandling(),
        held == 0 ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - movedAtNanos));
  }
}

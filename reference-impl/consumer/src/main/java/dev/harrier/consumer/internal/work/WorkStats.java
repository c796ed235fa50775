package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.ConsumerStats;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Causes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A consumer's counts, its mean handling time and its outages. Thread-safe. */
public final class WorkStats {
  static final int MESSAGES_TO_KNOW_PACE = 100;

  private static final Logger LOG = LoggerFactory.getLogger(WorkStats.class);
  private static final int SMOOTHING = 16;
  private static final int UNUSABLE_IDS_IN_A_ROW = 10;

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
  private volatile long lastNanos;
  private volatile long lesserOfLastTwoNanos;
  private volatile boolean disrupted;

  /** How many more unusable ids in a row make a problem. Before any success, the first does. */
  private final AtomicInteger unusableIdsLeft = new AtomicInteger(1);

  public void onHandled(LongConsumer listener) {
    listeners.add(listener);
  }

  /** Each of these messages took this long. */
  void handled(long nanos, int messages) {
    meanNanos.updateAndGet(mean -> smooth(mean, nanos, messages));
    lesserOfLastTwoNanos = Math.min(lastNanos, nanos);
    lastNanos = nanos;
    for (LongConsumer listener : listeners) {
      for (int i = 0; i < messages; i++) {
        listener.accept(nanos);
      }
    }
  }

  void received(long bytes) {
    received.increment();
    meanBytes.updateAndGet(mean -> smooth(mean, bytes, 1));
  }

  /**
   * A sample weighs as much as the messages that it stands for. Otherwise the few messages that get
   * a commit to themselves would make a consumer that mostly shares its commits seem slow.
   */
  private static long smooth(long mean, long sample, int messages) {
    return mean == 0 ? sample : mean + (sample - mean) * messages / (SMOOTHING - 1 + messages);
  }

  /** Whether the means rest on enough messages to act on. */
  public boolean knowsPace() {
    return applied.sum() >= MESSAGES_TO_KNOW_PACE;
  }

  public long meanBytes() {
    return meanBytes.get();
  }

  /** Ends a stall: something was finished, or work came after an idle time. */
  void moved() {
    movedAtNanos = System.nanoTime();
  }

  /** A message has taken effect. */
  void succeeded() {
    moved();
    if (disrupted) {
      disrupted = false;
    }
    if (unusableIdsLeft.get() != UNUSABLE_IDS_IN_A_ROW) {
      unusableIdsLeft.set(UNUSABLE_IDS_IN_A_ROW);
    }
  }

  void unusableId() {
    unusableIdsLeft.updateAndGet(left -> Math.max(0, left - 1));
  }

  boolean lacksIds() {
    return unusableIdsLeft.get() == 0;
  }

  /**
   * Notes an outage or a lost connection, either of which returns messages through no fault of
   * theirs.
   */
  public void disrupted() {
    disrupted = true;
  }

  /** Whether there was a disruption since the latest success. */
  boolean wasDisrupted() {
    return disrupted;
  }

  /**
   * The mean handling time, but no more than the last two calls took, so one slow call does not
   * count.
   */
  public Duration sustainedHandling() {
    return Duration.ofNanos(Math.min(meanNanos.get(), lesserOfLastTwoNanos));
  }

  Duration sinceMoved() {
    return Duration.ofNanos(System.nanoTime() - movedAtNanos);
  }

  void outage(UnavailableException failure) {
    String reason = Causes.message(failure);
    if (outages.isEmpty()) {
      LOG.warn("Messages are kept, unacknowledged, until this ends: {}", reason);
    }
    outages.put(Thread.currentThread(), reason);
    disrupted();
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
        held == 0 ? Duration.ZERO : sinceMoved());
  }
}

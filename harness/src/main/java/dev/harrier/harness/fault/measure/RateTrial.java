package dev.harrier.harness.fault.measure;

import dev.harrier.harness.load.PublishRequest;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.process.Poll;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** One stretch at a constant rate, which holds if 99 in 100 messages are done in time. */
final class RateTrial {
  private final Traffic traffic;
  private final LongSupplier clock;
  private final int perSecond;
  private final int planned;
  private final long limitMicros;
  private final int firstId;
  private final long startMicros;
  private final AtomicInteger onTime = new AtomicInteger();

  /** Nothing else may publish until it is over. */
  RateTrial(Traffic traffic, LongSupplier clock, int perSecond, Duration length, Duration limit) {
    this.traffic = traffic;
    this.clock = clock;
    this.perSecond = perSecond;
    planned = (int) Math.max(1, perSecond * length.toMillis() / 1000);
    limitMicros = limit.toNanos() / 1000;
    firstId = traffic.publisher().sent();
    startMicros = now();
  }

  /** Ends as soon as too many are late, so that a rate that fails leaves only a small backlog. */
  boolean holds() throws InterruptedException {
    traffic.progress().onCompletion(this::completed);
    try {
      PublishRequest request = PublishRequest.healthy(traffic.generator().sizeBytes());
      for (int i = 0; i < planned && !tooManyLate(); i++) {
        for (long wait = due(i) - now(); wait > 0; wait = due(i) - now()) {
          LockSupport.parkNanos(wait * 1000);
          if (Thread.interrupted()) {
            throw new InterruptedException();
          }
        }
        traffic.publisher().publish(request, due(i));
      }
      Poll.until(
          () -> onTime.get() == planned || tooManyLate(), Duration.ofNanos(limitMicros * 1000));
      return planned - onTime.get() <= planned / 100;
    } finally {
      traffic.progress().onCompletion(id -> {});
    }
  }

  private void completed(int id) {
    if (id >= firstId && now() - due(id - firstId) <= limitMicros) {
      onTime.incrementAndGet();
    }
  }

  private boolean tooManyLate() {
    long overdue = Math.min(planned, (now() - limitMicros - startMicros) * perSecond / 1_000_000);
    return overdue - onTime.get() > planned / 100;
  }

  private long due(int index) {
    return startMicros + index * 1_000_000L / perSecond;
  }

  private long now() {
    return clock.getAsLong();
  }
}

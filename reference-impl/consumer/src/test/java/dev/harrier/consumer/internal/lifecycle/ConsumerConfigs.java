package dev.harrier.consumer.internal.lifecycle;

import static dev.harrier.consumer.internal.link.FakeBroker.QUEUE;

import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Prefetch;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.Retry;
import java.time.Duration;

/** ConsumerConfigs for a consumer of the queue in memory. */
final class ConsumerConfigs {
  private ConsumerConfigs() {}

  static ConsumerConfig of(
      QueueSpec spec, Prefetch prefetch, Duration drainDeadline, boolean offline) {
    Identity identity = new Identity("one", "group", QUEUE, "127.0.0.1", 1, "1.0");
    Retry retry = Retry.defaults().withImmediate(1).withDelayed(0);
    return new ConsumerConfig(identity, spec, prefetch, retry, drainDeadline, offline, false);
  }

  static ConsumerConfig usual() {
    return of(null, Prefetch.fixed(5), Duration.ofHours(1), false);
  }
}

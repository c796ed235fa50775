package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.eventually;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.distribution.CountAtBucket;
import io.micrometer.core.instrument.simple.SimpleConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsumerMetersTest extends RigTestBase {
  /** Its clock stands still, so that the histogram forgets nothing. */
  private final MeterRegistry registry =
      new SimpleMeterRegistry(SimpleConfig.DEFAULT, new MockClock());

  @Test
  void aReplacementTakesOverTheStoppedConsumersSeries() {
    QueueConsumer first = bound(rig.consumer(QueueType.CLASSIC));
    QueueConsumer standby = bound(rig.consumer(QueueType.CLASSIC).initiallyOffline());
    List<Meter.Id> series = series();

    first.close();
    new ConsumerMeters(standby).bindTo(registry);
    bound(rig.consumer(QueueType.CLASSIC));
    rig.publish("a", "b");

    eventually(() -> assertThat(applied("1")).isEqualTo(2));
    assertThat(applied("2")).isZero();
    assertThat(series()).containsExactlyInAnyOrderElementsOf(series);
    assertThat(series).map(id -> id.getTag("consumer")).containsOnly("1", "2");
  }

  @Test
  void eachHandlersTimeGoesIntoAHistogram() {
    bound(rig.consumer(QueueType.CLASSIC));
    Timer timer = registry.get("harrier.consumer.handling").timer();

    rig.publish("a", "b", "c");

    eventually(() -> assertThat(timer.count()).isEqualTo(3));
    assertThat(timer.takeSnapshot().histogramCounts())
        .filteredOn(bucket -> List.of(25.0, 60_000.0).contains(bucket.bucket(MILLISECONDS)))
        .extracting(CountAtBucket::count)
        .containsExactly(0.0, 3.0);
  }

  /** A consumer whose handler takes 30 ms. */
  private QueueConsumer bound(ConsumerBuilder builder) {
    QueueConsumer consumer = builder.start(Inbox.none(), message -> Thread.sleep(30));
    new ConsumerMeters(consumer).bindTo(registry);
    return consumer;
  }

  private List<Meter.Id> series() {
    return registry.getMeters().stream().map(Meter::getId).toList();
  }

  private double applied(String number) {
    return registry
        .get("harrier.consumer.applied")
        .tag("consumer", number)
        .functionCounter()
        .count();
  }
}

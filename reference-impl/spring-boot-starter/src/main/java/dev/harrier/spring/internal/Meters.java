package dev.harrier.spring.internal;

import dev.harrier.consumer.ConsumerMeters;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.OutboxMeters;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.spring.internal.listener.Listeners;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.BeanFactory;

/** Binds the library's meters. This is the only class that needs Micrometer's meters. */
final class Meters implements Listeners.Observer {
  private final BeanFactory beans;

  Meters(BeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public void started(QueueConsumer consumer) {
    beans
        .getBeanProvider(MeterRegistry.class)
        .ifAvailable(registry -> new ConsumerMeters(consumer).bindTo(registry));
  }

  void bind(Outbox outbox) {
    beans
        .getBeanProvider(MeterRegistry.class)
        .ifAvailable(registry -> new OutboxMeters(outbox).bindTo(registry));
  }
}

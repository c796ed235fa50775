package dev.harrier.spring.internal.health;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.QueueConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.availability.ApplicationAvailabilityBean;
import org.springframework.boot.availability.AvailabilityState;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.availability.ReadinessState;

/**
 * The application is live or ready only while its consumers are too. Actuator's probes read this,
 * so they need no health group to be configured. The outbox does not count: its purpose is to
 * accept messages while the broker is away.
 */
public final class ConsumerAvailability extends ApplicationAvailabilityBean {
  private final Supplier<Broker> broker;

  public ConsumerAvailability(Supplier<Broker> broker) {
    this.broker = broker;
  }

  @Override
  public <S extends AvailabilityState> @Nullable S getState(Class<S> type) {
    S state = super.getState(type);
    if (state == LivenessState.CORRECT && !all(QueueConsumer::isLive)) {
      return type.cast(LivenessState.BROKEN);
    }
    if (state == ReadinessState.ACCEPTING_TRAFFIC && !all(QueueConsumer::isReady)) {
      return type.cast(ReadinessState.REFUSING_TRAFFIC);
    }
    return state;
  }

  private boolean all(Predicate<QueueConsumer> healthy) {
    return ConsumerHealth.all(broker.get().consumers(), healthy);
  }
}

package dev.harrier.spring.internal.listener;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.spring.internal.settings.ListenerSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.SmartLifecycle;

/**
 * Starts the consumers last, and drains them first. Spring destroys no bean, and so closes no pool,
 * until {@link #stop} has returned.
 */
public final class Listeners implements SmartLifecycle {
  private final ConfigurableListableBeanFactory beans;
  private final Broker broker;
  private final ListenerSettings settings;
  private final List<QueueConsumer> consumers = new ArrayList<>();
  private volatile boolean running;

  /** A bean that is told of each consumer that has started. */
  public interface Observer {
    void started(QueueConsumer consumer);
  }

  public Listeners(
      ConfigurableListableBeanFactory beans, Broker broker, ListenerSettings settings) {
    this.beans = beans;
    this.broker = broker;
    this.settings = settings;
  }

  @Override
  public synchronized void start() {
    try {
      for (Supplier<QueueConsumer> starter :
          new ListenerFactory(beans, broker, settings).prepareAll()) {
        QueueConsumer consumer = starter.get();
        consumers.add(consumer);
        beans.getBeanProvider(Observer.class).forEach(observer -> observer.started(consumer));
      }
      running = true;
    } finally {
      if (!running) {
        stop();
      }
    }
  }

  @Override
  public synchronized void stop() {
    consumers.forEach(consumer -> consumer.stop("spring", "the application is stopping"));
    consumers.forEach(QueueConsumer::close);
    consumers.clear();
    running = false;
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  @Override
  public boolean isAutoStartup() {
    return settings.autoStartup();
  }
}

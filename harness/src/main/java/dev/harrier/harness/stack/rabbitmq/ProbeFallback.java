package dev.harrier.harness.stack.rabbitmq;

import dev.harrier.harness.stack.BrokerConnection;
import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.StackException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One of Harrier's own brokers whose probe does not work, so that its counts come from the
 * management API. Faults still use the probe to find a leader or raise an alarm, since an answer
 * that is seconds old cannot prove that they hit.
 */
public final class ProbeFallback implements RabbitMq {
  private final RabbitMq broker;
  private final ManagementView view;

  private ProbeFallback(RabbitMq broker) {
    this.broker = broker;
    view = new ManagementView(broker.management());
  }

  /**
   * Returns the broker itself if its probe works. The choice holds for the broker's life, because a
   * run's waits depend on it.
   */
  public static RabbitMq whereNeeded(RabbitMq broker, String password, Consumer<String> progress) {
    Optional<String> failure = ProbeCheck.failureOn(broker, password);
    if (failure.isEmpty()) {
      return broker;
    }
    progress.accept(
        ("Harrier's probe does not work on RabbitMQ %s, so queue counts come from the management"
                + " API and runs take longer. The cause: %s")
            .formatted(broker.version(), failure.get()));
    return new ProbeFallback(broker);
  }

  @Override
  public String version() {
    return broker.version();
  }

  @Override
  public List<Endpoint> amqpNodes() {
    return broker.amqpNodes();
  }

  @Override
  public List<Endpoint> majorityNodes() {
    return broker.majorityNodes();
  }

  @Override
  public Management management() {
    return broker.management();
  }

  @Override
  public String administrator() {
    return broker.administrator();
  }

  @Override
  public Optional<BrokerControl> control() {
    return broker.control();
  }

  @Override
  public List<QueueState> queues(String vhost) {
    return view.queues(vhost);
  }

  @Override
  public Duration countLag() {
    return ManagementView.LAG;
  }

  @Override
  public List<BrokerConnection> connections(String vhost) {
    return view.connections(vhost);
  }

  @Override
  public void closeConnection(String vhost, String name) {
    view.closeConnection(vhost, name);
  }

  /** The probe comes first, as only it can tell an alarm that a fault asked for. */
  @Override
  public Set<String> unaskedAlarms() {
    try {
      return broker.unaskedAlarms();
    } catch (StackException noProbe) {
      return view.alarms();
    }
  }
}

package dev.harrier.harness.stack.rabbitmq;

import dev.harrier.harness.stack.BrokerConnection;
import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.QueueState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A running broker, whether Harrier's or the user's. */
public interface RabbitMq {
  String version();

  List<Endpoint> amqpNodes();

  /** See {@link dev.harrier.harness.stack.Sandbox#majorityNodes}. */
  default List<Endpoint> majorityNodes() {
    return amqpNodes();
  }

  Management management();

  /** The user that {@link #management} acts as. */
  String administrator();

  Optional<BrokerControl> control();

  List<QueueState> queues(String vhost);

  Duration countLag();

  List<BrokerConnection> connections(String vhost);

  void closeConnection(String vhost, String name);

  /** The resources, such as "memory", whose alarms are now raised without having been asked for. */
  Set<String> unaskedAlarms();
}

package dev.harrier.harness.stack;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A running broker, whether Harrier's or the user's. */
interface Broker {
  String version();

  List<Endpoint> amqpNodes();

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

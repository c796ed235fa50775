package dev.harrier.harness.stack;

import com.rabbitmq.client.ConnectionFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One run's private part of a stack. Closing it removes all that it holds. */
public interface Sandbox extends AutoCloseable {
  /** The sections of a definitions file that make a topology. */
  List<String> TOPOLOGY_SECTIONS = List.of("queues", "exchanges", "bindings", "policies");

  String vhost();

  /** A user with every permission in this vhost and none elsewhere. */
  String user();

  String password();

  /**
   * Gives the user a new password. Open connections live on, and this sandbox's factories follow.
   */
  void rotatePassword();

  /**
   * Lets the user publish with any {@code user-id}, for a service that knows it by another name.
   */
  void allowAnyUserId();

  /**
   * The one object of this type that goes with this sandbox, made when it is first asked for. If it
   * can be closed, it is closed with the sandbox.
   */
  <T> T companion(Class<T> type, Supplier<T> maker);

  /** One endpoint for each broker node. */
  List<Endpoint> amqpNodes();

  /** The nodes for the harness's own connections: all, but for those that a partition cuts off. */
  List<Endpoint> majorityNodes();

  /** An {@code amqp://} URL for this user and vhost through the given address. */
  String amqpUrl(InetSocketAddress via);

  /** A new factory for this user and vhost at the given address, with automatic recovery off. */
  ConnectionFactory connectionFactory(InetSocketAddress via);

  /** A new factory that connects straight to the first node. */
  default ConnectionFactory connectionFactory() {
    return connectionFactory(amqpNodes().get(0).address());
  }

  /** By their stores' ids. */
  Map<String, StoreSpace> spaces();

  /**
   * The space of this type, which the sandbox must have been opened with. Of several, it is that of
   * the store listed first, so PostgreSQL's before MariaDB's.
   */
  default <T extends StoreSpace> T space(Class<T> type) {
    return spaces().values().stream()
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst()
        .orElseThrow();
  }

  /**
   * Every queue of the vhost, by name. Throws rather than leave out a queue that cannot answer, as
   * during an election. Queues are read one after another, so a message on its way between two can
   * be missed by a single call.
   */
  List<QueueState> queues();

  /** How old the counts of {@link #queues} and {@link #connections} can be; zero where current. */
  Duration countLag();

  /** Sets an operator policy on the queues that match; it merges with the user's own policy. */
  void setOperatorPolicy(String name, String pattern, Map<String, Object> definition);

  /** Imports queues, exchanges, bindings and policies into this vhost. The JSON holds no more. */
  void importDefinitions(String json);

  /** The names of the vhost's exchanges. */
  List<String> exchanges();

  /** The vhost's bindings, without the implicit ones of the default exchange. */
  List<Binding> bindings();

  /** The connections that the broker holds for this vhost, dead ones included. */
  List<BrokerConnection> connections();

  /**
   * Closes a connection at the broker, which requeues what it held. One that is gone is ignored.
   */
  void closeConnection(BrokerConnection connection);

  void deleteQueue(String name);

  void deleteExchange(String name);

  @Override
  void close();
}

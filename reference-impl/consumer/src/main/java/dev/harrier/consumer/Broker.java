package dev.harrier.consumer;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;

/**
 * One RabbitMQ broker or cluster, with the consumers and publishers that use it. Thread-safe.
 *
 * <p>It holds one connection for consuming and one for publishing, opens each on first use and
 * keeps it alive. Two brokers share no connection, thread or lock.
 */
public interface Broker extends AutoCloseable {
  /** Starts describing a broker named {@code amqp}. */
  static Builder builder() {
    return builder("amqp");
  }

  /** Starts describing a broker whose name prefixes its settings and labels its connections. */
  static Builder builder(String name) {
    return Implementation.load().brokerBuilder(name);
  }

  /** The name given to the builder. */
  String name();

  /** Starts describing a consumer of a queue that someone else declares. */
  ConsumerBuilder consumer(String queue);

  /** Starts describing a consumer that declares its queue, and declares it again if deleted. */
  ConsumerBuilder consumer(QueueSpec queue);

  /** The consumers started here that have not stopped. */
  List<QueueConsumer> consumers();

  /** The cached publisher for a destination, with {@link Confirms#async()}. */
  default Publisher publisher(Destination destination) {
    return publisher(destination, Confirms.async());
  }

  /** The cached publisher for a destination and a way of confirming. */
  Publisher publisher(Destination destination, Confirms confirms);

  /** Starts an outbox with the defaults of {@link Outbox.Builder}. Give it a pooled data source. */
  default Outbox outbox(DataSource dataSource) {
    return outboxBuilder(dataSource).start();
  }

  /** Starts describing an outbox, whose relay borrows one connection at a time. */
  Outbox.Builder outboxBuilder(DataSource dataSource);

  /** The outboxes started here that have not stopped. */
  List<Outbox> outboxes();

  /**
   * Declares a queue, its dead-letter queue and its bindings, waiting up to 30 s for the broker.
   *
   * @throws RefusedException naming the argument, if the queue exists with other arguments
   */
  void declare(QueueSpec queue);

  /** As {@link #retire(Duration, String...)} for 35 s, which outlasts a default drain. */
  default CompletableFuture<List<String>> retire(String... queues) {
    return retire(Duration.ofSeconds(35), queues);
  }

  /**
   * Deletes those of the queues that stay empty and unused for a time, and gives their names. AMQP
   * does not show what a draining consumer holds, so the time should outlast any drain.
   */
  CompletableFuture<List<String>> retire(Duration quietFor, String... queues);

  /** The messages that consumers of a queue gave up on. */
  ParkedMessages parked(String queue);

  /** Registers a shutdown hook that calls {@link #close()}, so that SIGTERM drains. */
  Broker drainOnShutdown();

  /**
   * Drains all consumers at once and then all outboxes, lets pending publishes end, and
   * disconnects. Deletes nothing.
   */
  @Override
  void close();

  /** Describes a broker. Not thread-safe. */
  interface Builder {
    /** Sets {@code amqp://} or {@code amqps://} URIs, separated by commas: one for each node. */
    default Builder uris(String uris) {
      return set("uris", uris);
    }

    /** Sets one setting. Every source given to {@link #settings} overrides it. */
    Builder set(String key, String value);

    /** Adds sources, which are read again while running. The first that has a key wins. */
    Builder settings(SettingsSource... sources);

    /** How often sources are read again. The default is 2 s. */
    Builder reloadEvery(Duration interval);

    /** Sets the Redis server for inboxes, presence, audit and fleet orders. The default is none. */
    Builder redis(String url);

    /** The application's version, as presence shows it. */
    Builder version(String version);

    /**
     * Checks the settings. Connects to nothing yet.
     *
     * @throws IllegalArgumentException naming the setting that is missing or malformed
     */
    Broker build();
  }
}

package dev.harrier.consumer;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/**
 * Publishes a message if, and only if, a database transaction commits. Thread-safe.
 *
 * <p>{@link #send} writes the message to a table in PostgreSQL, MySQL or MariaDB. A relay publishes
 * it with confirms and {@code mandatory}, at least once and under one id, and then deletes it. The
 * relay does not keep the JVM alive.
 *
 * <p>Of two messages with one {@linkplain Outgoing#withOrderKey order key}, the one that was sent
 * first and committed no later is confirmed before the other is published. If the transactions
 * commit in the opposite order to their sends, either message may go first. A duplicate can come at
 * any time after its original.
 */
public interface Outbox extends AutoCloseable {
  /**
   * Writes a message in the connection's transaction, with one {@code INSERT}. It does not commit,
   * close or keep the connection, and needs no broker. It still works after {@link #close}.
   *
   * @param transaction a connection to the same database and schema as the outbox's data source
   * @return the message's id, which is random unless the message has one
   * @throws IllegalArgumentException if AMQP cannot carry a property or a header
   */
  String send(Connection transaction, Destination destination, Outgoing message)
      throws SQLException;

  /** The name that its rows carry. */
  String name();

  /** Counts as of now, and the table's gauges as of about a second ago. */
  OutboxStats stats();

  /** Whether it has not been closed. An outage elsewhere leaves it live. */
  boolean isLive();

  /** Whether its relay can reach the database and publish. If not, {@link #problem} says why. */
  boolean isReady();

  /** What keeps all messages, or some, from being published at present, if anything does. */
  Optional<String> problem();

  /** Publishes what has been committed, until the drain deadline, and stops the relay. */
  @Override
  void close();

  /** Describes an outbox. Not thread-safe. */
  interface Builder {
    /**
     * Separates outboxes that share a table: a relay publishes only the rows with its name. The
     * default is the broker's name.
     */
    Builder name(String name);

    /**
     * How often the relay looks for rows that other processes wrote. The default is 100 ms. After a
     * send of its own it looks every 4 ms, until it has published that message or 10 s have passed.
     */
    Builder pollEvery(Duration interval);

    /** Bounds each statement of the relay, and the wait for each confirm. The default is 10 s. */
    Builder timeout(Duration limit);

    /** How long {@link Outbox#close} goes on publishing. The default is 10 s. */
    Builder drainDeadline(Duration limit);

    /** Only writes messages, and leaves them to another process's relay. */
    Builder withoutRelay();

    /**
     * Creates the tables if they are missing, and starts the relay. If the database does not answer
     * within the timeout, it returns and goes on trying.
     *
     * @throws IllegalArgumentException if the database is not PostgreSQL, MySQL or MariaDB
     */
    Outbox start();
  }
}

package dev.harrier.consumer.internal.outbox;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.OutboxStats;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.internal.publish.ConfirmingPublisher;
import dev.harrier.consumer.internal.publish.Publishers;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Require;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes an outbox's messages, and owns its relay's thread. Thread-safe. */
public final class RunningOutbox implements Outbox {
  private static final Logger LOG = LoggerFactory.getLogger(RunningOutbox.class);

  /** Lets the round that meets the drain deadline delete what it has published. */
  private static final Duration LAST_ROUND = Round.LONGEST_START.multipliedBy(2);

  private final OutboxConfig config;
  private final Database database;
  private final Relay relay;
  private final Thread thread;
  private volatile @Nullable Deadline closeBy;

  RunningOutbox(OutboxConfig config, DataSource source, Publishers publishers) {
    this.config = config;
    database = new Database(source, config.name(), config.timeout());
    relay = new Relay(config, database, publishers);
    thread = Threads.named("outbox").newThread(relay);
  }

  /** Makes the tables now if it can, so that no send needs a second connection to do so. */
  void awaitTables() {
    FutureTask<Dialect> creation = new FutureTask<>(database::createTablesIfMissing);
    Threads.start("outbox-tables", creation);
    try {
      creation.get(config.timeout().toNanos(), NANOSECONDS);
    } catch (ExecutionException | TimeoutException e) {
      if (e.getCause() instanceof IllegalArgumentException unsupported) {
        throw new IllegalArgumentException(Secrets.hide(String.valueOf(unsupported.getMessage())));
      }
      LOG.warn("Outbox {} has no tables yet: {}", config.name(), Secrets.hide(e.toString()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Starts the relay, if it is to have one. */
  public void start() {
    if (config.relays()) {
      thread.start();
    }
  }

  @Override
  public String send(Connection transaction, Destination destination, Outgoing message)
      throws SQLException {
    message.orderKey().ifPresent(key -> Require.shortString("an order key", key));
    Outgoing complete = ConfirmingPublisher.withDefaults(message);
    database.tableOn(transaction).insert(destination, complete);
    String id = complete.properties().getMessageId();
    relay.expect(id);
    return id;
  }

  @Override
  public String name() {
    return config.name();
  }

  @Override
  public OutboxStats stats() {
    return relay.stats();
  }

  @Override
  public boolean isLive() {
    return thread.isAlive() || (closeBy == null && !config.relays());
  }

  @Override
  public boolean isReady() {
    return outage().isEmpty();
  }

  @Override
  public Optional<String> problem() {
    return outage().or(relay::failure);
  }

  private Optional<String> outage() {
    if (closeBy != null) {
      return Optional.of("it was closed");
    }
    return config.relays() ? relay.outage() : Optional.empty();
  }

  /** Begins the drain, and returns when {@link #close} gives up waiting for it. */
  public synchronized Deadline stop() {
    Deadline deadline = closeBy;
    if (deadline == null) {
      relay.drain(Deadline.after(config.drainDeadline()));
      deadline = Deadline.after(config.drainDeadline().plus(LAST_ROUND));
      closeBy = deadline;
    }
    return deadline;
  }

  @Override
  public void close() {
    stop().await(() -> !thread.isAlive());
  }
}

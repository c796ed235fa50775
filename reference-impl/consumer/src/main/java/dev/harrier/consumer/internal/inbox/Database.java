package dev.harrier.consumer.internal.inbox;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets connections within a deadline, whatever the data source's own settings are. */
final class Database {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  /** Lets the server's statement timeout fire first, which keeps the connection usable. */
  private static final Duration NETWORK_MARGIN = Duration.ofSeconds(1);

  /** Bounds the threads that a data source which never answers can hold on to. */
  private static final int MOST_ABANDONED = 16;

  /** SQLSTATE prefixes: connection, read-only, conflict, resources, shutdown and I/O. */
  private static final List<String> NOT_THE_MESSAGE =
      List.of("08", "25006", "40", "53", "57P", "58");

  private final DataSource source;
  private final Duration timeout;
  private final ExecutorService connecting = Executors.newCachedThreadPool(Threads.named("jdbc"));
  private final AtomicInteger abandoned = new AtomicInteger();

  Database(DataSource source, Duration timeout) {
    this.source = source;
    this.timeout = timeout;
  }

  /** One transaction. Closing it rolls back what is uncommitted, and never throws. */
  record Transaction(Connection connection, int formerTimeout, boolean formerAutoCommit)
      implements AutoCloseable {
    @Override
    public void close() {
      try (connection) {
        connection.rollback();
        connection.setAutoCommit(formerAutoCommit);
        connection.setNetworkTimeout(Runnable::run, formerTimeout);
      } catch (SQLException e) {
        LOG.debug("Returning a connection failed", e);
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for an abandoned connection.
  Transaction begin() {
    if (abandoned.get() >= MOST_ABANDONED) {
      throw new UnavailableException("the database has not answered earlier attempts to connect");
    }
    CompletableFuture<Transaction> pending = CompletableFuture.supplyAsync(this::open, connecting);
    try {
      return pending.get(timeout.toNanos(), NANOSECONDS);
    } catch (ExecutionException e) {
      throw unavailable(e);
    } catch (TimeoutException | InterruptedException e) {
      abandoned.incrementAndGet();
      pending
          .whenComplete((late, failure) -> abandoned.decrementAndGet())
          .thenAccept(Transaction::close);
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw new UnavailableException(
          "the database gave no connection in " + timeout.toMillis() + " ms", e);
    }
  }

  private Transaction open() {
    try {
      Connection connection = source.getConnection();
      try {
        Transaction transaction =
            new Transaction(connection, connection.getNetworkTimeout(), connection.getAutoCommit());
        connection.setNetworkTimeout(
            Runnable::run,
            (int) Math.min(Integer.MAX_VALUE, timeout.plus(NETWORK_MARGIN).toMillis()));
        connection.setAutoCommit(false);
        return transaction;
      } catch (SQLException | RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (SQLException e) {
      throw new CompletionException(e);
    }
  }

  /** Whether a failure would have met any message. */
  static boolean isOutage(Throwable failure) {
    return Causes.of(failure, SQLException.class)
        .map(e -> String.valueOf(e.getSQLState()))
        .anyMatch(state -> NOT_THE_MESSAGE.stream().anyMatch(state::startsWith));
  }

  static UnavailableException unavailable(Throwable failure) {
    return new UnavailableException("the database failed: " + Causes.root(failure), failure);
  }

  void close() {
    connecting.shutdownNow();
  }
}

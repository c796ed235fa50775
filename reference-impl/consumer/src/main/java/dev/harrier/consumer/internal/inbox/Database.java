package dev.harrier.consumer.internal.inbox;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets connections within a deadline, whatever the data source's own settings are. */
final class Database {
  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  /** Bounds the threads that a data source which never answers can hold on to. */
  private static final int MOST_ABANDONED = 16;

  /** SQLSTATE prefixes: connection, read-only, conflict, resources, shutdown and I/O. */
  private static final List<String> NOT_THE_MESSAGE =
      List.of("08", "25006", "40", "53", "57P", "58");

  /**
   * MySQL's codes for such failures, where its SQLSTATE says nothing: a conflict with a snapshot, a
   * full disk, a full table, a lock timeout, and two kinds each of read-only and of KILL.
   */
  private static final Set<Integer> NOT_THE_MESSAGE_IN_MYSQL =
      Set.of(1020, 1021, 1114, 1205, 1290, 1317, 1836, 1927);

  /** How long a thread may go from message to message without giving its connection back. */
  private static final Duration LONGEST_LEASE = Duration.ofMillis(20);

  private final DataSource source;
  private final Duration timeout;
  private final ExecutorService connecting = Executors.newCachedThreadPool(Threads.named("jdbc"));
  private final AtomicInteger abandoned = new AtomicInteger();

  @SuppressWarnings("ThreadLocalUsage") // A thread's lease belongs to one database.
  private final ThreadLocal<@Nullable Transaction> kept = new ThreadLocal<>();

  Database(DataSource source, Duration timeout) {
    this.source = source;
    this.timeout = timeout;
  }

  /** The next message's record, inserted or found in the round trip of the previous commit. */
  record FirstRecord(String id, boolean isNew) {}

  /** One transaction. Closing it rolls back what is uncommitted, and never throws. */
  final class Transaction implements AutoCloseable {
    private final Connection connection;
    private final ConnectionLimits limits;
    private final boolean formerAutoCommit;
    private final Deadline leaseEnd = Deadline.after(LONGEST_LEASE);
    private boolean clean;
    private @Nullable FirstRecord firstRecord;

    private Transaction(Connection connection) throws SQLException {
      this.connection = connection;
      limits = new ConnectionLimits(connection, timeout);
      formerAutoCommit = connection.getAutoCommit();
    }

    Connection connection() {
      return connection;
    }

    ConnectionLimits limits() {
      return limits;
    }

    /**
     * Says that it is committed, and that its connection may serve this thread's next one. That
     * saves the two thread switches of {@link #begin}.
     */
    void endedCleanly() {
      clean = true;
    }

    boolean isLeaseValid() {
      return !leaseEnd.passed();
    }

    /** As {@link #endedCleanly}, where the next one has already begun with this record. */
    void beganNext(FirstRecord next) {
      clean = true;
      firstRecord = next;
    }

    /** Gives, once, the record that it began with. */
    @Nullable FirstRecord takeFirstRecord() {
      FirstRecord first = firstRecord;
      firstRecord = null;
      return first;
    }

    @Override
    public void close() {
      boolean keep = clean && (firstRecord != null || isLeaseValid());
      clean = false;
      if (keep) {
        kept.set(this);
        return;
      }
      try (connection) {
        connection.rollback();
        connection.setAutoCommit(formerAutoCommit);
        limits.restore();
      } catch (SQLException e) {
        LOG.debug("Returning a connection failed", e);
      }
    }
  }

  /** Gives back the connection that this thread has kept, if any. */
  void release() {
    Transaction last = kept.get();
    if (last != null) {
      kept.set(null);
      last.close();
    }
  }

  Transaction begin() {
    return begin(null);
  }

  /** Reuses this thread's kept transaction, unless that began with the record of another id. */
  Transaction begin(@Nullable String id) {
    Transaction last = kept.get();
    if (last == null || (last.firstRecord != null && !last.firstRecord.id().equals(id))) {
      release();
      return connect();
    }
    kept.set(null);
    return last;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for an abandoned connection.
  private Transaction connect() {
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
          "the database gave no connection in "
              + timeout.toMillis()
              + " ms: it is down, or its pool is exhausted",
          e);
    }
  }

  private Transaction open() {
    try {
      Connection connection = source.getConnection();
      try {
        Transaction transaction = new Transaction(connection);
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

  /** Whether a failure is of a kind that can meet any message. */
  private static boolean isOutage(Throwable failure) {
    return Causes.of(failure, SQLException.class)
        .anyMatch(
            e ->
                NOT_THE_MESSAGE_IN_MYSQL.contains(e.getErrorCode())
                    || NOT_THE_MESSAGE.stream()
                        .anyMatch(String.valueOf(e.getSQLState())::startsWith));
  }

  /** A handler may hide the cause of its failure, but not a connection that broke under it. */
  static Exception classify(Exception failure, boolean connectionBroke) {
    return connectionBroke || isOutage(failure)
        ? new TransactionFailure(unavailable(failure))
        : failure;
  }

  interface Sql<T> {
    T run() throws SQLException;
  }

  /** Runs the inbox's own SQL, whose failure is never the message's. */
  static <T> T inboxSql(Sql<T> sql) {
    try {
      return sql.run();
    } catch (SQLException e) {
      throw unavailable(e);
    }
  }

  static UnavailableException unavailable(Throwable failure) {
    return new UnavailableException(
        Secrets.hide("the database failed: " + Causes.root(failure)), Secrets.ifHarmless(failure));
  }

  void close() {
    connecting.shutdownNow();
  }
}

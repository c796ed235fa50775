package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs each handler in a transaction that begins by inserting the message's record. */
final class JdbcStore implements TransactionalStore<JdbcHandler> {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcStore.class);
  private static final Duration PURGE_INTERVAL = Duration.ofMinutes(1);

  private final Database database;
  private final InboxTable table;
  private final ScheduledExecutorService purger =
      Executors.newSingleThreadScheduledExecutor(Threads.named("purge"));
  private final boolean groupCommit;
  private final BatchSizer sizer = new BatchSizer();
  private final Set<SharedTransaction> shared = ConcurrentHashMap.newKeySet();
  private volatile boolean tableExists;

  JdbcStore(Inbox.Jdbc inbox, InboxScope scope) {
    database = new Database(inbox.dataSource(), inbox.timeout());
    table = new InboxTable(scope, inbox.timeout());
    groupCommit = inbox.groupCommit();
    Threads.repeat(
        purger, Collections.min(List.of(scope.retention(), PURGE_INTERVAL)), this::purge);
  }

  @Override
  public Outcome process(JdbcHandler handler, Message message, HandlerTimer timer)
      throws Exception {
    Database.Transaction transaction = database.begin(message.id());
    Outcome.Uncommitted open = null;
    try {
      Connection connection = transaction.connection();
      Database.FirstRecord firstRecord = transaction.takeFirstRecord();
      if (!(firstRecord != null
          ? firstRecord.isNew()
          : inboxSql(connection, () -> table.insert(connection, message.id())))) {
        return Outcome.Plain.DUPLICATE;
      }
      try {
        long started = System.nanoTime();
        boolean unaltered =
            timer.time(() -> new HandlerConnection(connection, null).lendTo(handler, message));
        sizer.handled(System.nanoTime() - started);
        open = new OpenTransaction(transaction, message.id(), unaltered);
        return open;
      } catch (Exception e) {
        throw classify(e, connection);
      }
    } finally {
      if (open == null) {
        transaction.close();
      }
    }
  }

  /** A handler may hide the cause of its failure, but not a connection that broke under it. */
  private static Exception classify(Exception failure, Connection connection) throws SQLException {
    return Database.isOutage(failure) || connection.isClosed()
        ? new TransactionFailure(Database.unavailable(failure))
        : failure;
  }

  private final class OpenTransaction implements Outcome.Uncommitted {
    private final Database.Transaction transaction;
    private final String id;
    private final boolean reusable;

    OpenTransaction(Database.Transaction transaction, String id, boolean reusable) {
      this.transaction = transaction;
      this.id = id;
      this.reusable = reusable;
    }

    @Override
    public boolean canBeginNext() {
      return reusable && !groupCommit && transaction.isLeaseValid();
    }

    @Override
    public Outcome commit(@Nullable String nextId) throws Exception {
      try {
        if (nextId != null) {
          commitAndBeginNext(transaction, id, nextId);
        } else {
          table.commit(transaction.connection());
          if (reusable) {
            transaction.endedCleanly();
          }
        }
        return Outcome.Plain.APPLIED;
      } catch (SQLException | RuntimeException e) {
        throw classify(e, transaction.connection());
      } finally {
        transaction.close();
      }
    }
  }

  /** Saves one of a message's three round trips: the next transaction begins in this one's last. */
  private void commitAndBeginNext(Database.Transaction transaction, String id, String nextId)
      throws SQLException {
    Connection connection = transaction.connection();
    try {
      transaction.beganNext(
          new Database.FirstRecord(nextId, table.commitAndInsert(connection, nextId)));
    } catch (SQLException eitherPart) {
      connection.rollback();
      if (!table.contains(connection, id)) {
        throw eitherPart;
      }
    }
  }

  @Override
  public int batchSize() {
    return groupCommit ? sizer.size() : 1;
  }

  @Override
  public void processBatch(JdbcHandler handler, MessageBatch batch) {
    try (Database.Transaction transaction = database.begin()) {
      SharedTransaction one =
          new SharedTransaction(transaction.connection(), table, batch, sizer, System::nanoTime);
      long started = System.nanoTime();
      boolean worthSharing = false;
      shared.add(one);
      try {
        worthSharing = inboxSql(transaction.connection(), () -> one.run(handler));
      } finally {
        shared.remove(one);
        if (worthSharing) {
          transaction.endedCleanly();
        } else {
          sizer.lost(System.nanoTime() - started);
        }
      }
    }
  }

  @Override
  public void releaseConnection() {
    database.release();
  }

  @Override
  public void cutSlowBatches() {
    shared.forEach(SharedTransaction::cutIfSlow);
  }

  @Override
  public boolean isRecorded(String id) {
    try (Database.Transaction transaction = database.begin()) {
      return inboxSql(transaction.connection(), () -> table.contains(transaction.connection(), id));
    }
  }

  @Override
  public void verify() {
    try (Database.Transaction rolledBack = database.begin()) {
      inboxSql(rolledBack.connection(), () -> table.insert(rolledBack.connection(), ""));
    }
  }

  private void purge() {
    try (Database.Transaction transaction = database.begin()) {
      Connection connection = transaction.connection();
      int purged;
      do {
        purged = inboxSql(connection, () -> table.purge(connection));
      } while (purged == InboxTable.PURGE_BATCH && !purger.isShutdown());
    } catch (UnavailableException e) {
      LOG.warn("Expired inbox records stay for now: {}", e.getMessage());
    }
  }

  private interface Sql<T> {
    T run() throws SQLException;
  }

  /** Runs the inbox's own SQL, whose failure is never the message's. */
  private <T> T inboxSql(Connection connection, Sql<T> sql) {
    try {
      if (!tableExists) {
        table.createIfMissing(connection);
        tableExists = true;
      }
      return sql.run();
    } catch (SQLException e) {
      throw Database.unavailable(e);
    }
  }

  @Override
  public void close() {
    purger.shutdownNow();
    database.close();
  }
}

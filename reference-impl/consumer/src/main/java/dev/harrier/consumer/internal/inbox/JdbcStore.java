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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs each handler in a transaction that begins by inserting the message's record. */
final class JdbcStore implements Store<JdbcHandler> {
  private static final Logger LOG = LoggerFactory.getLogger(JdbcStore.class);
  private static final Duration PURGE_INTERVAL = Duration.ofMinutes(1);

  private final Database database;
  private final InboxTable table;
  private final ScheduledExecutorService purger =
      Executors.newSingleThreadScheduledExecutor(Threads.named("purge"));
  private final boolean groupCommit;
  private final GroupPace pace = new GroupPace();
  private final Set<SharedTransaction> shared = ConcurrentHashMap.newKeySet();
  private volatile boolean tableExists;

  JdbcStore(Inbox.Jdbc inbox, Scope scope) {
    database = new Database(inbox.dataSource(), inbox.timeout());
    table = new InboxTable(scope, inbox.timeout());
    groupCommit = inbox.groupCommit();
    Threads.repeat(
        purger, Collections.min(List.of(scope.retention(), PURGE_INTERVAL)), this::purge);
  }

  @Override
  public Outcome process(JdbcHandler handler, Message message, Stopwatch stopwatch)
      throws Exception {
    try (Database.Transaction transaction = database.begin(message.id())) {
      Connection connection = transaction.connection();
      Database.Head head = transaction.takeHead();
      if (!(head != null
          ? head.isNew()
          : own(connection, () -> table.insert(connection, message.id())))) {
        return Outcome.Plain.DUPLICATE;
      }
      try {
        long started = System.nanoTime();
        boolean unaltered =
            stopwatch.time(() -> new LentConnection(connection, null).lendTo(handler, message));
        pace.handled(System.nanoTime() - started);
        String next =
            unaltered && !groupCommit && transaction.mayGoOn() ? stopwatch.reserveNext() : null;
        if (next != null) {
          commitAndGoOn(transaction, message.id(), next);
        } else {
          table.commit(connection);
          if (unaltered) {
            transaction.endedCleanly();
          }
        }
        return Outcome.Plain.APPLIED;
      } catch (Exception e) {
        // A handler may hide the cause, but not a connection that broke under it.
        throw Database.isOutage(e) || connection.isClosed() ? Database.unavailable(e) : e;
      }
    }
  }

  /** Saves one of a message's three round trips: the next transaction begins in this one's last. */
  private void commitAndGoOn(Database.Transaction transaction, String id, String nextId)
      throws SQLException {
    Connection connection = transaction.connection();
    try {
      transaction.wentOn(new Database.Head(nextId, table.commitAndInsert(connection, nextId)));
    } catch (SQLException eitherPart) {
      connection.rollback();
      if (!table.contains(connection, id)) {
        throw eitherPart;
      }
    }
  }

  @Override
  public int groupSize() {
    return groupCommit ? pace.size() : 1;
  }

  @Override
  public void processAll(JdbcHandler handler, Group group) {
    try (Database.Transaction transaction = database.begin()) {
      SharedTransaction one =
          new SharedTransaction(transaction.connection(), table, group, pace, System::nanoTime);
      long started = System.nanoTime();
      boolean paid = false;
      shared.add(one);
      try {
        paid = own(transaction.connection(), () -> one.run(handler));
      } finally {
        shared.remove(one);
        if (paid) {
          transaction.endedCleanly();
        } else {
          pace.lost(System.nanoTime() - started);
        }
      }
    }
  }

  @Override
  public void pause() {
    database.release();
  }

  @Override
  public void watch() {
    shared.forEach(SharedTransaction::cutIfSlow);
  }

  @Override
  public boolean isRecorded(String id) {
    try (Database.Transaction transaction = database.begin()) {
      return own(transaction.connection(), () -> table.contains(transaction.connection(), id));
    }
  }

  private void purge() {
    try (Database.Transaction transaction = database.begin()) {
      Connection connection = transaction.connection();
      int purged;
      do {
        purged = own(connection, () -> table.purge(connection));
      } while (purged == InboxTable.PURGE_BATCH && !purger.isShutdown());
    } catch (UnavailableException e) {
      LOG.warn("Expired inbox records stay for now: {}", e.getMessage());
    }
  }

  private interface Sql<T> {
    T run() throws SQLException;
  }

  /** Runs the inbox's own SQL, whose failure is never the message's. */
  private <T> T own(Connection connection, Sql<T> sql) {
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

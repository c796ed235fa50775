package dev.harrier.consumer.internal.inbox;

import static dev.harrier.consumer.internal.inbox.Database.inboxSql;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.Transactions;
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

  private final Inbox.Jdbc inbox;
  private final InboxScope scope;
  private final Database database;
  private final ScheduledExecutorService purger =
      Executors.newSingleThreadScheduledExecutor(Threads.named("purge"));
  private final BatchSizer sizer = new BatchSizer();
  private final Set<SharedTransaction> shared = ConcurrentHashMap.newKeySet();
  private volatile @Nullable InboxTable opened;

  JdbcStore(Inbox.Jdbc inbox, InboxScope scope) {
    database = new Database(inbox.dataSource(), inbox.timeout());
    this.inbox = inbox;
    this.scope = scope;
    Threads.repeat(
        purger, Collections.min(List.of(scope.retention(), PURGE_INTERVAL)), this::purge);
  }

  @Override
  public Outcome process(JdbcHandler handler, Message message, HandlerTimer timer)
      throws Exception {
    InboxTable table = table();
    if (inbox.transactions() != null) {
      database.release(); // Otherwise this thread would hold two of the pool's connections.
      return new ManagedTransaction(table, message, inbox.timeout())
          .run(inbox.transactions(), measured(handler), timer);
    }
    Database.Transaction transaction = database.begin(message.id());
    Outcome.Uncommitted open = null;
    try {
      Connection connection = transaction.connection();
      Database.FirstRecord firstRecord = transaction.takeFirstRecord();
      if (!(firstRecord != null
          ? firstRecord.isNew()
          : inboxSql(() -> transaction.limits().insertRecord(table, message.id())))) {
        return Outcome.Plain.DUPLICATE;
      }
      try {
        boolean unaltered =
            timer.time(
                () -> new HandlerConnection(connection, null).lendTo(measured(handler), message));
        open = new OpenTransaction(table, transaction, message.id(), unaltered);
        return open;
      } catch (Exception e) {
        throw Database.classify(e, connection.isClosed());
      }
    } finally {
      if (open == null) {
        transaction.close();
      }
    }
  }

  /** A message that runs alone shows how many would fit a shared transaction. */
  private JdbcHandler measured(JdbcHandler handler) {
    return (message, connection) -> {
      long started = System.nanoTime();
      handler.handle(message, connection);
      sizer.handled(System.nanoTime() - started);
    };
  }

  private JdbcHandler joined(JdbcHandler handler) {
    return inbox.transactions() instanceof Transactions.Joining framework
        ? (message, connection) -> framework.join(connection, handler, message)
        : handler;
  }

  private final class OpenTransaction implements Outcome.Uncommitted {
    private final InboxTable table;
    private final Database.Transaction transaction;
    private final String id;
    private final boolean reusable;

    OpenTransaction(
        InboxTable table, Database.Transaction transaction, String id, boolean reusable) {
      this.table = table;
      this.transaction = transaction;
      this.id = id;
      this.reusable = reusable;
    }

    @Override
    public boolean canBeginNext() {
      return reusable
          && table instanceof PostgresTable
          && !inbox.groupCommit()
          && transaction.isLeaseValid();
    }

    @Override
    public Outcome commit(@Nullable String nextId) throws Exception {
      try {
        if (nextId != null && table instanceof PostgresTable postgres) {
          commitAndBeginNext(postgres, transaction, id, nextId);
        } else {
          table.commit(transaction.connection(), id);
          if (reusable) {
            transaction.endedCleanly();
          }
        }
        return Outcome.Plain.APPLIED;
      } catch (SQLException | RuntimeException e) {
        throw Database.classify(e, transaction.connection().isClosed());
      } finally {
        transaction.close();
      }
    }
  }

  /** Saves one of a message's three round trips: the next transaction begins in this one's last. */
  private static void commitAndBeginNext(
      PostgresTable table, Database.Transaction transaction, String id, String nextId)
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
    boolean declined =
        inbox.transactions() instanceof Transactions.Joining framework && !framework.canJoin();
    return inbox.groupCommit() && !declined && opened instanceof PostgresTable ? sizer.size() : 1;
  }

  @Override
  public void processBatch(JdbcHandler handler, MessageBatch batch) {
    PostgresTable table = (PostgresTable) table(); // No other table has a batch size above 1.
    try (Database.Transaction transaction = database.begin()) {
      SharedTransaction one =
          new SharedTransaction(transaction.connection(), table, batch, sizer, System::nanoTime);
      long started = System.nanoTime();
      boolean worthSharing = false;
      shared.add(one);
      try {
        worthSharing = inboxSql(() -> one.run(joined(handler)));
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
    InboxTable table = table();
    try (Database.Transaction transaction = database.begin()) {
      return inboxSql(() -> table.contains(transaction.connection(), id));
    }
  }

  @Override
  public void verify() {
    InboxTable table = table();
    try (Database.Transaction rolledBack = database.begin()) {
      inboxSql(() -> table.insert(rolledBack.connection(), ""));
    }
  }

  private void purge() {
    try {
      InboxTable table = table();
      try (Database.Transaction transaction = database.begin()) {
        int purged;
        do {
          purged = inboxSql(() -> table.purge(transaction.connection()));
        } while (purged == InboxTable.PURGE_BATCH && !purger.isShutdown());
      }
    } catch (UnavailableException e) {
      LOG.warn("Expired inbox records stay for now: {}", e.getMessage());
    }
  }

  /** Until it has succeeded once, this takes a connection: call it before beginning another. */
  private InboxTable table() {
    InboxTable table = opened;
    if (table == null) {
      try (Database.Transaction transaction = database.begin()) {
        table = inboxSql(() -> InboxTable.open(transaction.connection(), scope, inbox.timeout()));
      }
      if (inbox.groupCommit() && !(table instanceof PostgresTable)) {
        LOG.warn("Group commit needs PostgreSQL, so each message has a transaction of its own");
      }
      opened = table;
    }
    return table;
  }

  @Override
  public void close() {
    purger.shutdownNow();
    database.close();
  }
}

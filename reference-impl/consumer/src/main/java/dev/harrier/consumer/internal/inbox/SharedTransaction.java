package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.internal.support.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a batch's handlers in one transaction, each behind a savepoint of its own.
 *
 * <p>It inserts all the records first. When a handler fails or is slow, that handler's work is
 * undone, the records of the unfinished are deleted, and the rest commits. No failure is charged to
 * a message here, as another in the batch may have caused it: whatever is in doubt runs again
 * alone.
 *
 * <p>The handler's thread owns the state, unless {@link #cutIfSlow} intervenes: whichever thread
 * takes the scope out of {@code running} ends the transaction.
 */
final class SharedTransaction {
  /** How long one handler, the whole batch, or a wait for another's record may take. */
  static final Duration PATIENCE = Duration.ofMillis(50);

  private static final Logger LOG = LoggerFactory.getLogger(SharedTransaction.class);

  private final Connection connection;
  private final PostgresTable table;
  private final MessageBatch batch;
  private final BatchSizer sizer;
  private final LongSupplier nanos;
  private final List<Outcome> finished = new ArrayList<>();
  private final Set<String> unapplied = new HashSet<>();
  private final AtomicReference<@Nullable SavepointScope> running = new AtomicReference<>();
  private final Semaphore cutOver = new Semaphore(0);
  private Savepoint latest = Savepoint.EVEN;

  SharedTransaction(
      Connection connection,
      PostgresTable table,
      MessageBatch batch,
      BatchSizer sizer,
      LongSupplier nanos) {
    this.nanos = nanos;
    this.connection = connection;
    this.table = table;
    this.batch = batch;
    this.sizer = sizer;
  }

  /** Returns whether sharing saved any commit. The caller rolls back whatever is left open. */
  boolean run(JdbcHandler handler) throws SQLException {
    List<Message> messages = batch.messages();
    unapplied.addAll(
        table.insertAll(connection, messages.stream().map(Message::id).toList(), latest));
    long started = nanos.getAsLong();
    for (Message message : messages) {
      if (!unapplied.contains(message.id())) {
        finished.add(Outcome.Plain.DUPLICATE);
        continue;
      }
      SavepointScope scope =
          new SavepointScope(connection, finished.size(), latest.next(), nanos.getAsLong());
      if (scope.startedNanos - started > PATIENCE.toNanos()) {
        break;
      }
      running.set(scope);
      boolean succeeded = take(scope, handler, message);
      if (!running.compareAndSet(scope, null)) {
        cutOver.acquireUninterruptibly();
        return false;
      }
      if (!succeeded) {
        return end(scope) && !finished.isEmpty();
      }
      sizer.handled(nanos.getAsLong() - scope.startedNanos);
      latest = scope.isMarked() ? scope.savepoint : latest;
      unapplied.remove(message.id());
      finished.add(Outcome.Plain.APPLIED);
    }
    return end(null);
  }

  private boolean take(SavepointScope scope, JdbcHandler handler, Message message) {
    try {
      batch.time(
          scope.index, () -> new HandlerConnection(connection, scope).lendTo(handler, message));
      return !scope.isRollbackOnly();
    } catch (Throwable failure) {
      LOG.debug("Message {} will run again alone", message.id(), failure);
      return false;
    }
  }

  /** Commits without a handler that is slow. Called by a timer. Never blocks. */
  void cutIfSlow() {
    SavepointScope scope = running.get();
    if (scope != null
        && nanos.getAsLong() - scope.startedNanos > PATIENCE.toNanos()
        && running.compareAndSet(scope, null)) {
      Threads.start(
          "cut",
          () -> {
            try {
              end(scope);
            } finally {
              cutOver.release();
            }
          });
    }
  }

  private boolean end(@Nullable SavepointScope culprit) {
    String check = latest.release;
    if (culprit != null) {
      culprit.revoke();
      check = culprit.isMarked() ? culprit.savepoint.rollBack : check;
    }
    boolean committed = commit(check);
    batch.end(
        committed ? finished : List.of(),
        culprit == null ? MessageBatch.NO_FAILURE : culprit.index,
        !committed);
    return committed;
  }

  private boolean commit(String check) {
    try {
      table.commitWithout(connection, check, unapplied);
      return true;
    } catch (SQLException | RuntimeException e) {
      // It may have committed even so. Then the records stop the second runs.
      LOG.debug("A shared transaction failed, and its messages will run again alone", e);
      try {
        connection.rollback(); // Frees the records now, as a slow handler may not return for long.
      } catch (SQLException | RuntimeException broken) {
        LOG.debug("Rolling back failed", broken);
      }
      return false;
    }
  }
}

package dev.harrier.consumer.internal.inbox;

import static dev.harrier.consumer.SqlConduct.PREPARED;
import static dev.harrier.consumer.SqlConduct.execute;
import static dev.harrier.consumer.SqlConduct.swallow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP;
import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.SharedServers;
import dev.harrier.consumer.SqlConduct;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives single groups on a real database, with a clock that only the tests move. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
class SharedTransactionIT {
  private static final Duration LONG = Duration.ofSeconds(20);

  @AutoClose private final Sandbox sandbox = SharedServers.openSandboxWithPostgres();
  private final PostgresTable table = new PostgresTable(new InboxScope("group", LONG, LONG), LONG);
  private final AtomicLong clock = new AtomicLong();
  private Connection connection;
  private Connection observer;
  private SharedTransaction transaction;
  private CompletableFuture<Ending> ended;

  private record Ending(List<Outcome> committed, int culprit, boolean rolledBack) {}

  @BeforeAll
  void connect() throws SQLException {
    observer = sandbox.space(PostgresDatabase.class).connect();
    connection = sandbox.space(PostgresDatabase.class).connect();
    connection.setAutoCommit(false);
    table.createIfMissing(connection);
    execute(observer, SqlConduct.SCHEMA);
  }

  @BeforeEach
  void empty() throws SQLException {
    execute(observer, "DELETE FROM effects; DELETE FROM harrier_inbox_v1");
  }

  @Test
  void whateverTheHandlersDoExactlyTheReportedMessagesHaveAnEffectAndARecord() throws Exception {
    Set<String> endings = new HashSet<>();
    for (int seed = 0; seed < 120; seed++) {
      empty();
      Random random = new Random(seed);
      List<String> ids = random.ints(2 + random.nextInt(8), 0, 10).mapToObj(i -> "m" + i).toList();
      Map<String, SqlConduct> conduct = new HashMap<>();
      ids.forEach(id -> conduct.put(id, SqlConduct.draw(random, 4)));
      String slow = "m" + random.nextInt(30);
      boolean slowFirst = random.nextBoolean();

      Ending ending =
          run(
              ids,
              (message, sql) -> {
                cutIf(message.id().equals(slow) && slowFirst);
                conduct.get(message.id()).act(message.id(), sql);
                cutIf(message.id().equals(slow));
              });

      List<String> done = ids.subList(0, ending.committed().size());
      assertThat(ending.committed())
          .as("seed %d", seed)
          .isEqualTo(
              IntStream.range(0, done.size())
                  .mapToObj(
                      i ->
                          ids.indexOf(ids.get(i)) == i
                              ? Outcome.Plain.APPLIED
                              : Outcome.Plain.DUPLICATE)
                  .toList());
      assertStored(done.stream().distinct().toList());
      assertThat(done).noneMatch(id -> conduct.get(id).fails() || id.equals(slow));
      if (ending.rolledBack()) {
        assertThat(conduct.values())
            .containsAnyOf(SqlConduct.SWALLOWS_LATER_ERROR, SqlConduct.BREAKS_DEFERRED_CONSTRAINT);
      } else {
        assertThat(done)
            .isEqualTo(
                ids.stream()
                    .takeWhile(id -> !conduct.get(id).fails() && !id.equals(slow))
                    .toList());
      }
      endings.add(
          ending.rolledBack()
              ? "rolled back"
              : ending.culprit() < 0
                  ? "whole"
                  : ids.get(ending.culprit()).equals(slow) ? "cut" : "failed");
    }
    assertThat(endings).hasSize(4);
  }

  @Test
  void aHandlerThatWaitsInSqlIsCancelledSoThatItsMatesCommit() throws Exception {
    execute(observer, "SELECT pg_advisory_lock(1)");
    FutureTask<Ending> running =
        new FutureTask<>(
            () ->
                runAround(
                    (message, sql) ->
                        sql.prepareStatement("SELECT pg_advisory_xact_lock(1)").executeQuery()));
    new Thread(running).start();
    await()
        .until(
            () ->
                !execute(
                        observer,
                        "SELECT 1 FROM pg_locks WHERE NOT granted AND locktype = 'advisory' AND objid = 1")
                    .isEmpty());

    cutIf(true);

    assertThat(running.get()).isEqualTo(new Ending(List.of(Outcome.Plain.APPLIED), 1, false));
    assertStored(List.of("before"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"COMMIT", "ROLLBACK"})
  void endingTheTransactionAsSqlTextLeavesNoMateWithARecordAndNoEffect(String command)
      throws Exception {
    assertThat(runAround((message, sql) -> swallow(sql, command)).rolledBack()).isTrue();
    assertStored(List.of());
  }

  @Test
  void aHandlerThatChangesTheConnectionDoesNotShareIt() throws Exception {
    assertThat(runAround((message, sql) -> sql.setSchema("tenant")).culprit()).isOne();
    assertStored(List.of("before"));
  }

  @Test
  void aGroupThatHasTakenLongCommitsWhatItHas() throws Exception {
    Ending ending =
        runAround(
            (message, sql) -> {
              PREPARED.act("odd", sql);
              clock.addAndGet(LONG.toNanos());
            });

    assertThat(ending.culprit()).isEqualTo(MessageBatch.NO_FAILURE);
    assertStored(List.of("before", "odd"));
  }

  @Test
  void aRecordThatAnotherHoldsIsNotWaitedForAndHandlersKeepTheirLockTimeout() throws Exception {
    try (Connection other = sandbox.space(PostgresDatabase.class).connect()) {
      other.setAutoCommit(false);
      table.insert(other, "odd");
      assertThatThrownBy(() -> runAround((message, sql) -> {}))
          .hasMessageContaining("lock timeout");
      other.commit();
    }
    Ending ending =
        run(
            List.of("odd", "new"),
            (message, sql) -> assertThat(execute(sql, "SHOW lock_timeout")).containsExactly("0"));
    assertThat(ending.committed()).containsExactly(Outcome.Plain.DUPLICATE, Outcome.Plain.APPLIED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStatementThatAHandlerKeepsCannotWriteAheadOfTheNextSavepoint(boolean keptFromAlone)
      throws Exception {
    AtomicReference<PreparedStatement> kept = new AtomicReference<>();
    JdbcHandler keeping =
        (message, sql) -> {
          if (kept.get() == null || kept.get().isClosed()) {
            kept.set(sql.prepareStatement("INSERT INTO effects VALUES (?)"));
          }
          kept.get().setString(1, message.id());
          kept.get().executeUpdate();
          if (message.id().equals("fails")) {
            throw new IllegalStateException();
          }
        };
    if (keptFromAlone) {
      new HandlerConnection(connection, null)
          .lendTo(
              keeping,
              new Message("alone", new byte[0], new AMQP.BasicProperties(), "", "", 1, false));
      connection.rollback();
    }

    run(List.of("before", "fails"), keeping);

    assertStored(List.of("before"));
  }

  @Test
  void aHandlerThatHidesTheInboxLeavesNoMateWithARecordAndNoEffect() throws Exception {
    execute(
        observer,
        "CREATE SCHEMA tenant; CREATE TABLE tenant.harrier_inbox_v1 (LIKE harrier_inbox_v1)");

    Ending ending =
        runAround(
            (message, sql) -> {
              execute(sql, "SET LOCAL search_path = tenant");
              clock.addAndGet(LONG.toNanos());
            });

    assertThat(ending.rolledBack()).isTrue();
    assertStored(List.of());
  }

  private void cutIf(boolean slow) {
    if (slow) {
      clock.addAndGet(LONG.toNanos());
      transaction.cutIfSlow();
      assertThat(ended).succeedsWithin(LONG);
    }
  }

  private Ending runAround(JdbcHandler odd) throws SQLException {
    return run(
        List.of("before", "odd", "after"),
        (message, sql) -> {
          if (message.id().equals("odd")) {
            odd.handle(message, sql);
          } else {
            PREPARED.act(message.id(), sql);
          }
        });
  }

  private Ending run(List<String> ids, JdbcHandler handler) throws SQLException {
    ended = new CompletableFuture<>();
    MessageBatch group =
        new MessageBatch() {
          @Override
          public List<Message> messages() {
            return ids.stream()
                .map(
                    id ->
                        new Message(id, new byte[0], new AMQP.BasicProperties(), "", "", 1, false))
                .toList();
          }

          @Override
          public void time(int index, Callable<?> code) throws Exception {
            code.call();
          }

          @Override
          public void end(List<Outcome> committed, int culprit, boolean rolledBack) {
            assertThat(ended.complete(new Ending(committed, culprit, rolledBack))).isTrue();
          }
        };
    transaction = new SharedTransaction(connection, table, group, new BatchSizer(), clock::get);
    try {
      transaction.run(handler);
    } finally {
      connection.rollback();
    }
    return ended.getNow(null);
  }

  private void assertStored(List<String> ids) throws SQLException {
    assertThat(execute(observer, "SELECT id FROM effects"))
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(execute(observer, "SELECT encode(message_id, 'escape') FROM harrier_inbox_v1"))
        .containsExactlyInAnyOrderElementsOf(ids);
  }
}

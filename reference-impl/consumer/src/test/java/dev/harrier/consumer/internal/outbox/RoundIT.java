package dev.harrier.consumer.internal.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.OutboxDatabase;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.Receipt;
import dev.harrier.harness.stack.Sandbox;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded histories of overlapping senders, failing publishes and crashes, on a real table. */
class RoundIT {
  private static final int NEVER = Integer.MAX_VALUE;

  private final List<Sent> sent = new ArrayList<>();
  private Random random;
  private int commits;
  private boolean brokerIsWell;
  private long mostHeld;

  /** A message, whose id is its place in {@code sent}. */
  private static final class Sent {
    final String key;
    final Connection transaction;
    boolean open = true;
    int commit = NEVER;
    boolean confirmed;

    Sent(String key, Connection transaction) {
      this.key = key;
      this.transaction = transaction;
    }
  }

  @ParameterizedTest
  @EnumSource(OutboxDatabase.class)
  void whatCommitsIsConfirmedAndNeverOvertaken(OutboxDatabase kind) throws SQLException {
    try (Sandbox sandbox = kind.openSandbox();
        HikariDataSource pool = OutboxDatabase.pool(kind.url(sandbox));
        Connection first = pool.getConnection();
        Connection second = pool.getConnection()) {
      first.setAutoCommit(false);
      second.setAutoCommit(false);
      Database database = new Database(pool, "test", Duration.ofSeconds(5));
      for (int seed = 0; seed < 8; seed++) {
        random = new Random(seed);
        sent.clear();
        brokerIsWell = false;
        for (int step = 0; step < 120; step++) {
          step(database, pool, random.nextBoolean() ? first : second);
        }
        end(first, true);
        end(second, true);
        brokerIsWell = true;
        for (int round = 0; round < 2; round++) {
          makeRetriesDue(pool);
          database.write(Relay::release);
          while (database.read(OutboxTable::firstDue).isPresent()) {
            database.write(new Round(this::publish)::run);
          }
        }

        assertThat(database.read(OutboxTable::backlog))
            .as("seed %s", seed)
            .isEqualTo(Backlog.EMPTY);
        assertThat(sent).allMatch(message -> message.confirmed == (message.commit != NEVER));
      }
      assertThat(mostHeld).as("the histories held keys back").isGreaterThan(2);
    }
  }

  private void step(Database database, HikariDataSource pool, Connection sender)
      throws SQLException {
    switch (random.nextInt(14)) {
      case 0, 1, 2 -> end(sender, random.nextInt(5) > 0);
      case 3, 4 -> database.write(new Round(this::publish)::run);
      case 5 -> assertThatThrownBy(() -> database.write(this::crash)).hasMessage("crash");
      case 6 -> makeRetriesDue(pool);
      case 7 -> {
        mostHeld = Math.max(mostHeld, database.read(OutboxTable::backlog).held());
        database.write(Relay::release);
      }
      default -> {
        String key = "k" + random.nextInt(3);
        Outgoing message = Outgoing.of("").withId(String.valueOf(sent.size())).withOrderKey(key);
        database.tableOn(sender).insert(Destination.queue("orders"), message);
        sent.add(new Sent(key, sender));
      }
    }
  }

  private boolean crash(OutboxTable table) throws SQLException {
    new Round(this::publish).run(table);
    throw new SQLException("crash");
  }

  private void end(Connection transaction, boolean commit) throws SQLException {
    if (commit) {
      transaction.commit();
    } else {
      transaction.rollback();
    }
    commits++;
    for (Sent message : sent) {
      if (message.open && message.transaction.equals(transaction)) {
        message.open = false;
        message.commit = commit ? commits : NEVER;
      }
    }
  }

  private CompletableFuture<Receipt> publish(Row row) {
    int index = Integer.parseInt(row.messageId());
    Sent message = sent.get(index);
    assertThat(message.commit).as("the commit of message %s", index).isNotEqualTo(NEVER);
    assertThat(sent.subList(0, index))
        .as("those promised to precede message %s", index)
        .filteredOn(earlier -> earlier.key.equals(message.key) && earlier.commit <= message.commit)
        .allMatch(earlier -> earlier.confirmed);
    boolean confirms = brokerIsWell || random.nextInt(4) > 0;
    message.confirmed |= confirms;
    Receipt.Status status = confirms ? Receipt.Status.CONFIRMED : Receipt.Status.UNKNOWN;
    return CompletableFuture.completedFuture(new Receipt(row.messageId(), status, "nacked"));
  }

  private static void makeRetriesDue(HikariDataSource pool) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      statement.execute("UPDATE harrier_outbox_v1 SET retry_at = 1 WHERE failures > 0");
    }
  }
}

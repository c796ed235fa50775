package dev.harrier.benchmarks.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Inbox;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Consumers that insert a row for each id once. They share one warm pool and one inbox table. */
final class OnPostgres implements AutoCloseable {

  private static final String SCHEMA =
      """
      CREATE TABLE effects (id text NOT NULL);
      CREATE TABLE harrier_inbox_v1 (
        consumer_group text NOT NULL,
        message_id bytea NOT NULL,
        expires_at timestamptz NOT NULL,
        PRIMARY KEY (consumer_group, message_id));
      CREATE INDEX harrier_inbox_v1_expiry ON harrier_inbox_v1 (expires_at)
      """;
  static final String RECORD =
      "INSERT INTO harrier_inbox_v1 VALUES (?, ?, now() + interval '24 hours')"
          + " ON CONFLICT DO NOTHING";
  static final String EFFECT = "INSERT INTO effects VALUES (?)";

  final HikariDataSource pool = new HikariDataSource();
  private final JdbcTemplate jdbc = new JdbcTemplate(pool);

  OnPostgres(PostgresDatabase database, int connections) {
    pool.setJdbcUrl(database.jdbcUrl(database.endpoint().address()));
    pool.setMaximumPoolSize(connections);
    jdbc.execute(SCHEMA);
  }

  boolean syncs() {
    return "on".equals(jdbc.queryForObject("SHOW fsync", String.class));
  }

  Setup harrier(String name, int concurrency, boolean groupCommit) {
    Inbox.Jdbc inbox = groupCommit ? Inbox.jdbc(pool).withGroupCommit() : Inbox.jdbc(pool);
    return new Setup(
        name,
        "Inbox.jdbc(pool)%s, concurrency %d; HikariCP"
            .formatted(groupCommit ? ".withGroupCommit()" : "", concurrency),
        1,
        site -> {
          Broker broker = site.library();
          broker
              .consumer(site.queue)
              .concurrency(concurrency)
              .start(
                  inbox,
                  (message, transaction) -> {
                    site.handle();
                    try (PreparedStatement insert = transaction.prepareStatement(EFFECT)) {
                      insert.setString(1, message.id());
                      insert.executeUpdate();
                    }
                  });
          return broker;
        });
  }

  Setup spring(String name, Spring tuning) {
    TransactionTemplate transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
    return new Setup(
        name,
        tuning
            + "; HikariCP, TransactionTemplate and JdbcTemplate; for each message one transaction that inserts the record and then the effect",
        tuning.consumers(),
        site ->
            tuning.start(
                site,
                message ->
                    transactions.executeWithoutResult(
                        status -> apply(site, message.getMessageProperties().getMessageId())),
                () -> {}));
  }

  private void apply(Site site, @Nullable String id) {
    if (jdbc.update(RECORD, site.queue, Objects.requireNonNull(id).getBytes(UTF_8)) == 1) {
      site.handle();
      jdbc.update(EFFECT, id);
    }
  }

  Effects effects() {
    return new Effects() {
      @Override
      public boolean reached(int count) {
        return Objects.requireNonNull(
                jdbc.queryForObject("SELECT count(*) FROM effects", Long.class))
            >= count;
      }

      @Override
      public List<String> ids() {
        return jdbc.query("SELECT id FROM effects", (row, number) -> row.getString(1));
      }

      @Override
      public void close() {
        jdbc.execute("TRUNCATE effects, harrier_inbox_v1");
      }
    };
  }

  @Override
  public void close() {
    pool.close();
  }
}

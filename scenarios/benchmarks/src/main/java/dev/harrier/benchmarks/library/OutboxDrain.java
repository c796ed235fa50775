package dev.harrier.benchmarks.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.benchmarks.frame.Row;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.Outgoing;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.springframework.jdbc.core.JdbcTemplate;

/** How fast an outbox publishes the rows that have piled up in it. */
public final class OutboxDrain {
  /** Makes a body of about 256 bytes. It has no digit, so a body's digits are its id. */
  static final String NOTE = "x".repeat(232);

  private final Sandbox sandbox;
  private final HikariDataSource pool;
  private final int rows;

  /** An outbox whose table is full, and whose relay is about to start. */
  interface Filled extends AutoCloseable {
    void startRelay() throws Exception;

    @Override
    void close();
  }

  private interface Filler {
    Filled fill(Site site) throws Exception;
  }

  private OutboxDrain(Bench bench) {
    sandbox = bench.own(bench.stack().openSandbox(PostgresStore.ID));
    PostgresDatabase database = sandbox.space(PostgresDatabase.class);
    pool = bench.own(new HikariDataSource());
    pool.setJdbcUrl(database.jdbcUrl(database.endpoint().address()));
    pool.setMaximumPoolSize(2 * ModulithOutbox.THREADS + 4);
    rows = bench.scaled(100_000);
  }

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    OutboxDrain row = new OutboxDrain(bench);
    Contender ours =
        new Contender(
            "Harrier",
            "broker.outbox(pool), default settings; a row goes once the broker has confirmed it",
            () -> row.round("harrier_outbox_v1", row::harrier));
    Contender gruelbox =
        new Contender(
            "transaction-outbox",
            GruelboxOutbox.SETTINGS,
            () -> row.round("txno_outbox", site -> GruelboxOutbox.fill(site, row.pool, row.rows)));
    Contender modulith =
        new Contender(
            "Spring Modulith",
            ModulithOutbox.SETTINGS,
            () ->
                row.round(
                    "event_publication", site -> ModulithOutbox.fill(site, row.pool, row.rows)));
    return List.of(
        new Contest(
            "outbox",
            "Publish %d rows of 256 bytes from PostgreSQL to a quorum queue, until the table is empty."
                .formatted(row.rows),
            List.of(Metric.RATE),
            List.of(ours, gruelbox, modulith),
            List.of(
                Ratio.gain("outbox", Metric.RATE, ours, List.of(gruelbox, modulith))
                    .withTarget(3))));
  }

  static String body(int id) {
    return "{\"id\":%d,\"note\":\"%s\"}".formatted(id, NOTE);
  }

  private Filled harrier(Site site) throws Exception {
    try (Broker writer = site.library();
        Connection transaction = pool.getConnection()) {
      Outbox outbox = writer.outboxBuilder(pool).withoutRelay().start();
      transaction.setAutoCommit(false);
      for (int id = 0; id < rows; id++) {
        outbox.send(transaction, Destination.queue(site.queue), Outgoing.of(body(id)));
      }
      transaction.commit();
    }
    Broker broker = site.library();
    return new Filled() {
      @Override
      public void startRelay() {
        broker.outbox(pool);
      }

      @Override
      public void close() {
        broker.close();
      }
    };
  }

  private Map<Metric, Double> round(String table, Filler filler) throws Exception {
    JdbcTemplate jdbc = new JdbcTemplate(pool);
    try (Site site = new Site(sandbox, Workload.of(rows))) {
      long elapsed;
      try (Filled outbox = filler.fill(site)) {
        jdbc.execute("VACUUM ANALYZE " + table);
        long start = System.nanoTime();
        outbox.startRelay();
        // The table is not asked until the end is near, as asking takes its time.
        Site.await("every message", () -> site.channel.messageCount(site.queue) >= rows);
        Site.await(
            "an empty table",
            () -> jdbc.queryForList("SELECT FROM " + table + " LIMIT 1").isEmpty());
        elapsed = System.nanoTime() - start;
      }
      Effects.requireEachOnce(published(site), rows);
      return Map.of(Metric.RATE, rows * 1e9 / elapsed);
    }
  }

  private static List<String> published(Site site) throws Exception {
    long count = site.channel.messageCount(site.queue);
    Queue<String> ids = new ConcurrentLinkedQueue<>();
    CountDownLatch left = new CountDownLatch(Math.toIntExact(count));
    site.channel.basicConsume(
        site.queue,
        true,
        (tag, delivery) -> {
          ids.add(new String(delivery.getBody(), UTF_8).replaceAll("\\D+", ""));
          left.countDown();
        },
        tag -> {});
    Site.await("the published messages", () -> left.getCount() == 0);
    return List.copyOf(ids);
  }
}

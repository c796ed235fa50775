package dev.harrier.benchmarks.library;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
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
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.HdrHistogram.Histogram;

/** How long a message takes through an outbox in which nothing else is waiting. */
public final class OutboxLatency {
  private static final Metric P50 = Metric.less("µs at p50");
  private static final Metric P99 = Metric.less("µs at p99");

  /** Pauses are random, so that the sends do not fall into step with the relay's polls. */
  private static final int LONGEST_PAUSE_MILLIS = 20;

  /** Not counted: these open connections and prepare statements. */
  private static final int LEAD_IN = 10;

  private OutboxLatency() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    Sandbox sandbox = bench.own(bench.stack().openSandbox(PostgresStore.ID));
    PostgresDatabase database = sandbox.space(PostgresDatabase.class);
    HikariDataSource pool = bench.own(new HikariDataSource());
    pool.setJdbcUrl(database.jdbcUrl(database.endpoint().address()));
    int counted = bench.scaled(300);
    return List.of(
        new Contest(
            "outboxLatency",
            ("Send %d messages of 256 bytes one at a time, each after a pause of up to %d ms, and time"
                    + " each from the call to commit until a consumer has it from a quorum queue.")
                .formatted(counted, LONGEST_PAUSE_MILLIS),
            List.of(P50, P99),
            List.of(
                new Contender(
                    "Harrier",
                    "broker.outbox(pool), default settings; HikariCP",
                    () -> round(sandbox, pool, Workload.of(LEAD_IN + counted)))),
            List.of()));
  }

  private static Map<Metric, Double> round(Sandbox sandbox, DataSource pool, Workload workload)
      throws Exception {
    Histogram nanos = new Histogram(3);
    Random pauses = new Random(1);
    BlockingQueue<String> delivered = new LinkedBlockingQueue<>();
    Outgoing message = Outgoing.of(new byte[workload.bodyBytes()]);
    try (Site site = new Site(sandbox, workload);
        Broker broker = site.library();
        Connection transaction = pool.getConnection()) {
      Outbox outbox = broker.outbox(pool);
      site.channel.basicConsume(
          site.queue,
          true,
          (tag, delivery) -> delivered.add(delivery.getProperties().getMessageId()),
          tag -> {});
      transaction.setAutoCommit(false);
      for (int i = 0; i < workload.messages(); i++) {
        Site.parkUntil(System.nanoTime() + pauses.nextInt(LONGEST_PAUSE_MILLIS * 1_000_000));
        String id = outbox.send(transaction, Destination.queue(site.queue), message);
        long start = System.nanoTime();
        transaction.commit();
        String arrived = delivered.poll(Site.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        if (!id.equals(arrived)) {
          throw new IllegalStateException("sent " + id + ", and got " + arrived);
        }
        if (i >= LEAD_IN) {
          nanos.recordValue(System.nanoTime() - start);
        }
      }
    }
    return Map.of(
        P50, nanos.getValueAtPercentile(50) / 1e3, P99, nanos.getValueAtPercentile(99) / 1e3);
  }
}

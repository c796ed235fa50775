package dev.harrier.benchmarks.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.benchmarks.frame.Row;
import dev.harrier.consumer.Message;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import dev.harrier.spring.HarrierListener;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.amqp.rabbit.annotation.RabbitListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

/** The Spring Boot starter beside {@code @RabbitListener} with an inbox written by hand. */
public final class Starter {
  private static final int HANDLERS = 16;
  private static final String LISTENER = "spring.rabbitmq.listener.";

  private Starter() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    Sandbox sandbox = bench.own(bench.stack().openSandbox(PostgresStore.ID));
    var database = bench.own(new OnPostgres(sandbox.space(PostgresDatabase.class), HANDLERS + 2));
    Drain drain = new Drain(sandbox, Workload.of(bench.scaled(25_000)), site -> database.effects());
    Contender grouped =
        application(
                "@HarrierListener, group commit",
                BootApplication.Stack.HARRIER,
                database,
                WithGroupCommit.class,
                Map.of(LISTENER + "simple.concurrency", 4))
            .measuredBy(drain);
    Contender single =
        application(
                "@HarrierListener, default",
                BootApplication.Stack.HARRIER,
                database,
                OnStarter.class,
                Map.of(LISTENER + "simple.concurrency", HANDLERS))
            .measuredBy(drain);
    Contender peer =
        application(
                "@RabbitListener",
                BootApplication.Stack.SPRING_AMQP,
                database,
                ByHand.class,
                Map.of(
                    LISTENER + "simple.concurrency",
                    HANDLERS,
                    LISTENER + "simple.prefetch",
                    500,
                    LISTENER + "simple.batch-size",
                    200,
                    LISTENER + "simple.receive-timeout",
                    "20ms"))
            .measuredBy(drain);
    return List.of(
        new Contest(
            "starter",
            drain + ", inserting a PostgreSQL row for each id once, with fsync on.",
            CpuTimes.withRate(bench),
            List.of(grouped, single, peer),
            List.of(
                Ratio.gain("starter", Metric.RATE, grouped, List.of(peer)).withTarget(2),
                Ratio.gain("starterDefault", Metric.RATE, single, List.of(peer)))));
  }

  private static Setup application(
      String name,
      BootApplication.Stack stack,
      OnPostgres database,
      Class<?> listener,
      Map<String, ?> settings) {
    return new Setup(
        name,
        "Spring Boot, JdbcTemplate and HikariCP; " + new TreeMap<String, Object>(settings),
        1,
        site -> BootApplication.start(stack, site, database.pool, settings, listener));
  }

  record OnStarter(Site site, JdbcTemplate jdbc) {
    @HarrierListener(queue = "${queue}")
    void on(Message message) {
      site.handle();
      jdbc.update(OnPostgres.EFFECT, message.id());
    }
  }

  record WithGroupCommit(Site site, JdbcTemplate jdbc) {
    @HarrierListener(queue = "${queue}", groupCommit = true)
    void on(Message message) {
      site.handle();
      jdbc.update(OnPostgres.EFFECT, message.id());
    }
  }

  /** No record, since Spring subclasses it for the transaction. */
  static class ByHand {
    private final Site site;
    private final JdbcTemplate jdbc;

    ByHand(Site site, JdbcTemplate jdbc) {
      this.site = site;
      this.jdbc = jdbc;
    }

    @RabbitListener(queues = "${queue}")
    @Transactional
    void on(org.springframework.amqp.core.Message message) {
      String id = requireNonNull(message.getMessageProperties().getMessageId());
      if (jdbc.update(OnPostgres.RECORD, site.queue, id.getBytes(UTF_8)) == 1) {
        site.handle();
        jdbc.update(OnPostgres.EFFECT, id);
      }
    }
  }
}

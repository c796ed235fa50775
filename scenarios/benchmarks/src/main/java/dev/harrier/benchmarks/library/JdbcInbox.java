package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.util.List;

/** Once-only PostgreSQL effects from a backlog, with fsync on and off. The lower ratio counts. */
public final class JdbcInbox {
  private static final int CONNECTIONS = 66;

  private JdbcInbox() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    return List.of(contest(bench, bench.stack()), contest(bench, bench.stackWithoutFsync()));
  }

  private static Contest contest(Bench bench, Stack stack) {
    Sandbox sandbox = bench.own(stack.openSandbox(PostgresStore.ID));
    OnPostgres database =
        bench.own(new OnPostgres(sandbox.space(PostgresDatabase.class), CONNECTIONS));
    // Waits for the disk overlap best on many connections. With no such waits, few are faster.
    boolean syncs = database.syncs();
    Drain drain = new Drain(sandbox, Workload.of(bench.scaled(25_000)), site -> database.effects());
    Contender grouped =
        database.harrier("Harrier, group commit", syncs ? 4 : 2, true).measuredBy(drain);
    Contender single =
        database.harrier("Harrier, default", syncs ? 16 : 2, false).measuredBy(drain);
    List<Contender> peers =
        List.of(
            database
                .spring(
                    "Spring, simple",
                    syncs ? Spring.simple(64, 250, 100) : Spring.simple(2, 1000, 250))
                .measuredBy(drain),
            database
                .spring("Spring, direct", Spring.direct(syncs ? 16 : 2, 500, 200))
                .measuredBy(drain));
    return new Contest(
        "jdbcInbox",
        "%s, inserting a PostgreSQL row for each id once, with fsync %s."
            .formatted(drain, syncs ? "on" : "off"),
        CpuTimes.withRate(bench),
        List.of(grouped, single, peers.get(0), peers.get(1)),
        List.of(
            Ratio.gain("jdbcInbox", Metric.RATE, grouped, peers).withTarget(2.5),
            Ratio.gain("jdbcInboxDefault", Metric.RATE, single, peers).withTarget(1.1)));
  }
}

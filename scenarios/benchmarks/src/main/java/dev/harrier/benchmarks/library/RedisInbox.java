package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.harness.stack.Sandbox;
import java.util.List;

/** Once-only Redis effects from a backlog. */
public final class RedisInbox {
  private RedisInbox() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    Sandbox sandbox = bench.own(bench.stack().openSandbox());
    Workload workload = Workload.of(bench.scaled(100_000));
    Drain drain = new Drain(sandbox, workload, RedisList::new);
    Contender ours = OnRedis.harrier().measuredBy(drain);
    List<Contender> peers =
        List.of(
            OnRedis.spring("Spring, simple", Spring.simple(16, 500, 200)).measuredBy(drain),
            OnRedis.spring("Spring, direct", Spring.direct(32, 250, 100)).measuredBy(drain));
    Contender batch =
        OnRedis.spring("Spring, batch listener", Spring.batch(2, 1000, 250)).measuredBy(drain);
    EmptyHandler empty = new EmptyHandler();
    Contender limit = empty.setup(workload).measuredBy(new Drain(sandbox, workload, site -> empty));
    return List.of(
        new Contest(
            "redisInbox",
            drain + ", appending each id to a Redis list once.",
            CpuTimes.withRate(bench),
            List.of(ours, peers.get(0), peers.get(1), batch, limit),
            List.of(
                Ratio.gain("redisInbox", Metric.RATE, ours, peers).withTarget(2),
                Ratio.gain("redisInboxToBatchListener", Metric.RATE, ours, List.of(batch))
                    .withTarget(1.15),
                Ratio.gain("redisInboxToEmptyHandler", Metric.RATE, ours, List.of(limit)))));
  }
}

package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.harness.stack.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.HdrHistogram.Histogram;

/** How long a message takes when nothing is waiting, where a batching timer would show. */
public final class IdleLatency {
  private static final Metric P50 = Metric.less("µs at p50");
  private static final Metric P99 = Metric.less("µs at p99");
  private static final long INTERVAL_NANOS = 1_000_000;

  /** Not counted: these open connections and load scripts. */
  private static final int LEAD_IN = 300;

  private final Sandbox sandbox;
  private final Workload workload;

  private IdleLatency(Sandbox sandbox, int counted) {
    this.sandbox = sandbox;
    workload = Workload.of(LEAD_IN + counted);
  }

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    int counted = bench.scaled(1500);
    IdleLatency row = new IdleLatency(bench.own(bench.stack().openSandbox()), counted);
    Contender ours = OnRedis.harrier().measuredBy(row::round);
    List<Contender> peers =
        List.of(
            OnRedis.spring("Spring, simple", Spring.DEFAULTS).measuredBy(row::round),
            OnRedis.spring("Spring, direct", Spring.direct(1, 250, 1)).measuredBy(row::round));
    return List.of(
        new Contest(
            "idleLatency",
            ("Send %d persistent messages of 256 bytes at 1,000/s through a quorum queue, and time each"
                    + " from its scheduled send until a BLPOP gets its once-only Redis effect. This row has three times the rounds and warm-ups.")
                .formatted(counted),
            List.of(P50, P99),
            List.of(ours, peers.get(0), peers.get(1)),
            List.of(
                Ratio.cost("idleLatency", P99, ours, peers),
                Ratio.cost("idleLatencyP50", P50, ours, peers).withTarget(1.05)),
            Contest.Pace.IN_MANY_TURNS));
  }

  private Map<Metric, Double> round(Setup setup) throws Exception {
    Histogram nanos = new Histogram(3);
    List<String> ids = new ArrayList<>();
    try (Site site = new Site(sandbox, workload);
        RedisList effects = new RedisList(site)) {
      AutoCloseable consumer = setup.starter().start(site);
      try (consumer) {
        site.awaitConsumers(1);
        long start = System.nanoTime();
        FutureTask<Boolean> sending = new FutureTask<>(() -> send(site, start));
        new Thread(sending, "send").start();
        while (ids.size() < workload.messages()) {
          String id = effects.take();
          int index = Integer.parseInt(id);
          if (index >= LEAD_IN) {
            nanos.recordValue(System.nanoTime() - start - index * INTERVAL_NANOS);
          }
          ids.add(id);
        }
        sending.get();
        site.awaitEmpty();
      }
      ids.addAll(effects.ids());
    }
    Effects.requireEachOnce(ids, workload.messages());
    return Map.of(
        P50, nanos.getValueAtPercentile(50) / 1e3, P99, nanos.getValueAtPercentile(99) / 1e3);
  }

  private boolean send(Site site, long start) throws IOException {
    byte[] body = new byte[workload.bodyBytes()];
    for (int i = 0; i < workload.messages(); i++) {
      Site.parkUntil(start + i * INTERVAL_NANOS);
      site.channel.basicPublish("", site.queue, Workload.properties(i), body);
    }
    return true;
  }
}

package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.consumer.Confirms;
import dev.harrier.harness.stack.Sandbox;
import java.time.Duration;
import java.util.List;

/** Short contests away from the usual sizes, to find where the library is weakest. */
public final class Wide {
  private static final Spring TUNED = Spring.direct(32, 250, 100);

  private final Bench bench;
  private final Sandbox sandbox;

  private Wide(Bench bench) {
    this.bench = bench;
    sandbox = bench.own(bench.stack().openSandbox());
  }

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    return new Wide(bench).contests();
  }

  private List<Contest> contests() {
    // The broker bounds the first, so a JVM that is not fully warm yet distorts it least.
    return List.of(
        backlog("classicQueue", of(30_000).classic(), 1, TUNED),
        backlog("body64B", of(30_000).withBody(64), 1, TUNED),
        backlog("body4KB", of(15_000).withBody(4 << 10), 1, TUNED),
        backlog("body1MB", of(250).withBody(1 << 20), 1, Spring.direct(4, 10, 1)),
        backlog("oneConsumer", of(10_000), 1, Spring.direct(1, 1000, 100)),
        backlog(
            "handler2ms", of(10_000).withWork(Duration.ofMillis(2)), 64, Spring.direct(64, 50, 10)),
        backlog(
            "handler50ms", of(3000).withWork(Duration.ofMillis(50)), 200, Spring.direct(200, 2, 1)),
        consuming(
            "consumers400",
            new Drain(sandbox, of(20_000), RedisList::new, true),
            OnRedis.harrier(400, 1),
            Spring.direct(400, 100, 10)),
        publishing("publishSingle", Confirms.single(), 500),
        publishing("publishBatch", Confirms.batch(100), 10_000),
        publishing("publishAsync", Confirms.async(), 20_000));
  }

  private Workload of(int messages) {
    return Workload.of(bench.scaled(messages));
  }

  private Contest publishing(String key, Confirms confirms, int messages) {
    return new Publishing(sandbox, confirms, bench.scaled(messages)).contest(key);
  }

  private Contest backlog(String key, Workload workload, int concurrency, Spring tuning) {
    return consuming(
        key, new Drain(sandbox, workload, RedisList::new), OnRedis.harrier(1, concurrency), tuning);
  }

  private Contest consuming(String key, Drain drain, Setup library, Spring tuning) {
    Contender ours = library.measuredBy(drain);
    Contender peer = OnRedis.spring("Spring", tuning).measuredBy(drain);
    return new Contest(
        key,
        drain + ", with once-only Redis effects.",
        CpuTimes.withRate(bench),
        List.of(ours, peer),
        ratios(key, ours, peer));
  }

  /** A contest's own ratio, and its entry for the worst of them all. */
  static List<Ratio> ratios(String key, Contender ours, Contender peer) {
    return List.of(
        Ratio.gain(key, Metric.RATE, ours, List.of(peer)),
        Ratio.gain("worstWideRow", Metric.RATE, ours, List.of(peer)).withTarget(1));
  }
}

package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Row;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What the Redis inbox's commit costs for each message. It has no peer. */
public final class RedisCommitRow {
  private static final Metric MICROS = Metric.less("µs for each message");

  private RedisCommitRow() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    RedisSpace space = bench.own(bench.stack().openSandbox()).space(RedisSpace.class);
    String url = space.url(space.endpoint().address());
    return List.of(
        new Contest(
            "redisCommit",
            "Commit batches of %d new messages. Each round is a JMH fork."
                .formatted(RedisCommits.BATCH),
            List.of(MICROS),
            List.of(forked("One list", url, true), forked("A list each", url, false)),
            List.of(),
            Contest.Pace.IN_COLD_TURNS));
  }

  private static Contender forked(String name, String url, boolean oneKey) {
    var options =
        new OptionsBuilder()
            .include(RedisCommits.class.getName())
            .param("url", url)
            .param("oneKey", Boolean.toString(oneKey))
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    return new Contender(
        name,
        "One RPUSH for each message",
        () -> Map.of(MICROS, new Runner(options).runSingle().getPrimaryResult().getScore()));
  }
}

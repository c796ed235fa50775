package dev.harrier.benchmarks.harness;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.benchmarks.frame.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Judging a large ledger, beside a plain checker that reads the same file. */
public final class CheckerRow {
  private static final Metric SECONDS = Metric.less("s");

  /** Keeps page faults out of the timing. On a virtual machine they can treble the peer's. */
  private static final String TOUCH = "-XX:+AlwaysPreTouch";

  private static final String[] SMALL_HEAP = {"-XX:+UseSerialGC", "-Xms256m", "-Xmx256m", TOUCH};

  /** Room for all that the peer allocates, so that it never waits for a collection. */
  private static final String[] LARGE_HEAP = {
    "-XX:+UseParallelGC", "-Xms3g", "-Xmx3g", "-Xmn2800m", "-XX:SurvivorRatio=30", TOUCH
  };

  private CheckerRow() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) throws IOException {
    int messages = Math.max(10, bench.scaled(10_000_000));
    Path ledgers = bench.folder().resolve("ledgers").toAbsolutePath();
    LargeLedger.write(ledgers.resolve(Checkers.SMALL), 200_000);
    LargeLedger.write(ledgers.resolve(Checkers.LARGE), messages);
    Contender ours =
        forked(
            "Harrier",
            "The judge of harrier check: fates, latencies, timeline and stories.",
            "harrier",
            ledgers,
            SMALL_HEAP);
    Contender peer =
        forked(
            "Hash multisets",
            "Three HashMap<Integer, Integer>, filled in one pass by Harrier's own reader: fates only.",
            "multiset",
            ledgers,
            LARGE_HEAP);
    Contender limit =
        forked("Reading alone", "One pass that checks nothing.", "read", ledgers, SMALL_HEAP);
    return List.of(
        new Contest(
            "checker",
            String.format(
                Locale.US,
                "Find one lost and one duplicated message among %,d, from a ledger on disk. Each round is a JMH single shot in a new JVM.",
                messages),
            List.of(SECONDS),
            List.of(ours, peer, limit),
            List.of(
                Ratio.gain("checker", SECONDS, ours, List.of(peer)),
                Ratio.gain("checkerLimit", SECONDS, limit, List.of(peer)))));
  }

  private static Contender forked(
      String name, String settings, String method, Path ledgers, String[] jvm) {
    var options =
        new OptionsBuilder()
            .include(Pattern.quote(Checkers.class.getName() + "." + method) + "$")
            .param("ledgers", ledgers.toString())
            .jvmArgs(jvm)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT)
            .build();
    return new Contender(
        name,
        settings + " " + String.join(" ", jvm),
        () -> Map.of(SECONDS, new Runner(options).runSingle().getPrimaryResult().getScore()));
  }
}

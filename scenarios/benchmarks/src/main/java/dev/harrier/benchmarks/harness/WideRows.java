package dev.harrier.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Row;
import dev.harrier.harness.run.RunFolder;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.reports.Reports;
import dev.harrier.reports.summary.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The harness's other work, on small and large inputs. None of it has a peer. */
public final class WideRows {
  private static final Metric SECONDS = Metric.less("s");

  private interface Work {
    void run() throws Exception;
  }

  private WideRows() {}

  /** Each effect source's read. See {@link Row.Planner}. */
  public static List<Contest> effectReads(Bench bench) throws Exception {
    return List.of(
        EffectReads.contest(bench, 1_000), EffectReads.contest(bench, bench.scaled(100_000)));
  }

  /** A stack's start. See {@link Row.Planner}. */
  public static List<Contest> stackStart(Bench bench) {
    StackRequest request = StackRequest.of(bench.folder().resolve("stack-start"));
    Contender.Round round =
        () -> {
          long start = System.nanoTime();
          Stack stack = Stacks.start(request, line -> {});
          try (stack) {
            return since(start);
          }
        };
    return List.of(
        contest(
            "stackStart",
            "Start one broker node, Redis and Toxiproxy.",
            List.of(new Contender("Stack", "Its programs are in the cache.", round))));
  }

  /** The commands that need no broker. See {@link Row.Planner}. */
  public static List<Contest> commands(Bench bench) throws IOException {
    return List.of(
        contest(
            "commands",
            "Commands that read no run.",
            List.of(command(bench, 0, "--help"), command(bench, 0, "list"))),
        onRun(bench, 10_000),
        onRun(bench, Math.max(10, bench.scaled(10_000_000))));
  }

  private static Contest onRun(Bench bench, int messages) throws IOException {
    String run = "ledgers/" + messages;
    Path folder = LargeLedger.write(bench.folder().resolve(run), messages);
    Summary summary = new RunFolder(folder).judge().summary();
    return contest(
        "commands",
        String.format(Locale.US, "On a run of %,d messages, in a 256 MB heap.", messages),
        List.of(
            command(bench, 1, "check", run),
            command(bench, 0, "explain", run, Integer.toString(messages / 2)),
            command(bench, 1, "compare", run, run, "--out", "ledgers/comparison"),
            timed(
                "report",
                "Writing the summary and the page, in process.",
                () -> Reports.writeRun(summary, folder))));
  }

  private static Contender command(Bench bench, int exitCode, String... arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
                Stream.concat(Stream.of(bench.launcher().toString()), Stream.of(arguments))
                    .toList())
            .directory(bench.folder().toFile())
            .redirectErrorStream(true);
    command.environment().put("HARRIER_JAVA_OPTS", "-Xmx256m");
    return timed(
        arguments[0],
        "./harrier " + String.join(" ", arguments),
        () -> {
          Process process = command.start();
          String output = new String(process.getInputStream().readAllBytes(), UTF_8);
          Records.require(
              process.waitFor() == exitCode, "exit code " + process.exitValue() + ": " + output);
        });
  }

  private static Contender timed(String name, String settings, Work work) {
    return new Contender(
        name,
        settings,
        () -> {
          long start = System.nanoTime();
          work.run();
          return since(start);
        });
  }

  private static Map<Metric, Double> since(long startNanos) {
    return Map.of(SECONDS, (System.nanoTime() - startNanos) / 1e9);
  }

  private static Contest contest(String name, String work, List<Contender> contenders) {
    return new Contest(name, work, List.of(SECONDS), contenders, List.of());
  }
}

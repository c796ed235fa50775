package dev.harrier.benchmarks.frame;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Runs rows one after another. A row that fails costs the others nothing. */
public final class Suite {
  private final Options options;
  private final Bench bench;
  private final PrintStream out;
  private final List<Result> results = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();

  private Suite(Options options, Path folder, PrintStream out) {
    this.options = options;
    this.out = out;
    bench = new Bench(options.scale(), folder, out);
  }

  /** Returns the exit code. */
  public static int run(List<Row> known, Properties properties, Path folder, PrintStream out) {
    Options options;
    try {
      options = Options.read(properties, known);
    } catch (IllegalArgumentException e) {
      out.println(e.getMessage());
      return 2;
    }
    return new Suite(options, folder, out).run();
  }

  private int run() {
    try {
      write(); // An earlier run's figures must not pass for this one's.
      for (Row row : options.rows()) {
        measure(row);
        write();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      bench.close();
    }
    out.println(
        "\n" + method() + "\n" + bench.folder().resolve("benchmarks.html").toAbsolutePath());
    return failures.isEmpty() ? 0 : 1;
  }

  private void measure(Row row) {
    AutoCloseable resources = bench::endRow;
    try (resources) {
      for (Contest contest : row.planner().plan(bench)) {
        out.println("\n" + contest.name() + ": " + contest.work());
        Result result = Rounds.run(contest, options.warmups(), options.rounds());
        bench.requireHealthy();
        Report.print(result, out);
        results.add(result);
      }
    } catch (Exception e) {
      failures.add(row.names().get(0) + " failed: " + e.getMessage());
      e.printStackTrace(out);
    }
  }

  private void write() throws IOException {
    new Report(method(), results, failures).write(bench.folder());
  }

  private String method() {
    return "Medians of %d rounds after %d to warm up, with the lowest and highest. %s."
        .formatted(options.rounds(), options.warmups(), bench.machine());
  }
}

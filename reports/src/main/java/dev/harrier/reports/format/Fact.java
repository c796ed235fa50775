package dev.harrier.reports.format;

import dev.harrier.reports.summary.Hardware;
import dev.harrier.reports.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A named condition of one or more runs, such as the broker's version. */
public record Fact(String name, String value) {
  /** What the runs of a suite usually share. Where they do not, every value is listed. */
  public static List<Fact> shared(List<Summary> runs) {
    return Stream.of(
            across(runs, "Label", run -> run.run().label()),
            across(runs, "Git revision", run -> run.run().gitRevision()),
            across(
                runs,
                "RabbitMQ",
                run ->
                    run.stack().rabbitmq()
                        + (run.stack().nodes() > 1 ? ", " + run.stack().nodes() + " nodes" : "")),
            across(runs, "Redis", run -> run.stack().redis()),
            across(
                runs,
                "Stack",
                run -> run.stack().kind() + ", network through " + run.stack().network()),
            across(runs, "Harrier", run -> run.run().harrierVersion()),
            across(runs, "Java", run -> run.run().javaVersion()),
            across(runs, "Hardware", run -> describe(run.hardware())))
        .filter(fact -> !fact.value().isEmpty())
        .toList();
  }

  /** All that identifies one run. */
  public static List<Fact> of(Summary run) {
    List<Fact> facts = new ArrayList<>();
    facts.add(
        new Fact(
            "Started",
            run.run().startedAt().replaceFirst("^(\\S{10})T(\\S{8})\\S*Z$", "$1 $2 UTC")));
    facts.add(new Fact("Took", Words.millis(run.run().durationMillis())));
    facts.add(new Fact("Seed", String.valueOf(run.run().seed())));
    facts.addAll(shared(List.of(run)));
    return facts;
  }

  private static Fact across(
      List<Summary> runs, String name, Function<Summary, @Nullable String> read) {
    return new Fact(
        name,
        runs.stream()
            .map(read)
            .filter(Objects::nonNull)
            .distinct()
            .collect(Collectors.joining("; ")));
  }

  private static String describe(Hardware hardware) {
    return String.join(
        ", ",
        hardware.cpu(),
        Words.count(hardware.cores(), "core"),
        Words.gibibytes(hardware.memoryBytes()),
        hardware.os(),
        hardware.arch());
  }
}

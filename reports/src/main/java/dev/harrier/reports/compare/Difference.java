package dev.harrier.reports.compare;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A condition that was not the same on both sides.
 *
 * @param incomparable whether it moves the figures by itself, so that they are not judged
 */
public record Difference(String name, String baseline, String candidate, boolean incomparable) {
  /** The one load setting that may differ: it simulates a slower or faster build of the handler. */
  private static final String HANDLER_TIME = "work";

  private record Condition(
      String name, boolean incomparable, Function<Summary, @Nullable Object> read) {
    String in(List<Summary> runs) {
      return runs.stream()
          .map(run -> Objects.toString(read.apply(run), "none"))
          .distinct()
          .sorted()
          .collect(Collectors.joining(" and "));
    }
  }

  private static final List<Condition> CONDITIONS =
      List.of(
          new Condition("faults", true, run -> listed(Measure.faultKinds(List.of(run)).stream())),
          new Condition(
              "shortened timers",
              true,
              run ->
                  listed(
                      run.shortenedTimers().stream()
                          .map(timer -> timer.name() + " " + timer.used()))),
          new Condition("RabbitMQ", true, run -> run.stack().rabbitmq()),
          new Condition("broker nodes", true, run -> run.stack().nodes()),
          new Condition("Redis", true, run -> run.stack().redis()),
          new Condition("stack", true, run -> run.stack().kind()),
          new Condition("network", true, run -> run.stack().network()),
          new Condition(
              "processor", true, run -> run.hardware().cpu() + ", " + run.hardware().arch()),
          new Condition("cores", true, run -> run.hardware().cores()),
          new Condition("memory", false, run -> Words.gibibytes(run.hardware().memoryBytes())),
          new Condition("operating system", false, run -> run.hardware().os()),
          new Condition("subject", false, run -> run.subject().name()),
          new Condition("promise", false, run -> run.subject().promise().text()),
          new Condition("Java", false, run -> run.run().javaVersion()),
          new Condition("Harrier", false, run -> run.run().harrierVersion()));

  static List<Difference> between(List<Summary> baseline, List<Summary> candidate) {
    Set<String> loadKeys = new TreeSet<>();
    Set<String> checkKeys = new TreeSet<>();
    for (Summary run : Stream.concat(baseline.stream(), candidate.stream()).toList()) {
      loadKeys.addAll(run.load().keySet());
      run.checks().forEach(check -> checkKeys.add(check.key()));
    }
    List<Condition> all = new ArrayList<>();
    loadKeys.forEach(
        key -> all.add(new Condition(key, !key.equals(HANDLER_TIME), run -> run.load().get(key))));
    all.addAll(CONDITIONS);
    // A pass is worth less if an expectation was dropped or loosened on the way.
    checkKeys.forEach(
        key -> all.add(new Condition("expectation " + key, false, run -> expected(run, key))));
    return all.stream()
        .map(
            each ->
                new Difference(
                    each.name(), each.in(baseline), each.in(candidate), each.incomparable()))
        .filter(each -> !each.baseline().equals(each.candidate()))
        .toList();
  }

  private static String expected(Summary run, String key) {
    return listed(
        run.checks().stream()
            .filter(check -> check.key().equals(key) && check.outcome() != Check.Outcome.NOT_JUDGED)
            .map(Check::expected)
            .distinct());
  }

  private static String listed(Stream<String> items) {
    String joined = items.sorted().collect(Collectors.joining(", "));
    return joined.isEmpty() ? "none" : joined;
  }

  public String describe() {
    return name + " went from " + baseline + " to " + candidate;
  }
}

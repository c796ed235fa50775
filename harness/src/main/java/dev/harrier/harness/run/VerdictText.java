package dev.harrier.harness.run;

import dev.harrier.reports.format.StepWords;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Hop;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A summary as plain lines. */
public final class VerdictText {
  private final StringBuilder text = new StringBuilder();

  private VerdictText() {}

  static String of(Summary summary) {
    VerdictText out = new VerdictText();
    out.text.append(
        "%s  %s (%s): %s\n"
            .formatted(
                summary.verdict().name().replace('_', ' '),
                Words.oneLine(summary.scenario()),
                Words.oneLine(summary.subject().name()),
                Words.oneLine(summary.reason())));
    Steps steps = summary.steps();
    Set<String> patterns = new HashSet<>();
    if (steps != null) {
      out.handler(steps);
      steps.gaps().forEach(gap -> patterns.add(gap.pattern()));
    }
    for (Cause cause :
        summary.causes().stream().filter(each -> !patterns.contains(each.key())).toList()) {
      out.row("cause", cause.title() + ".\n" + cause.evidence());
      out.row("remedy", cause.remedy());
    }
    if (summary.messages().sent() > 0) {
      out.measurements(summary);
    }
    for (Check check : summary.checks()) {
      if (check.outcome() == Check.Outcome.BROKEN) {
        out.row(
            "broken",
            "%s: %s, expected %s. %s"
                .formatted(check.key(), check.measured(), check.expected(), check.note()));
      }
    }
    summary.doubts().stream()
        .map(
            doubt ->
                doubt.startsWith(summary.reason())
                    ? doubt.substring(summary.reason().length())
                    : doubt)
        .filter(doubt -> !doubt.isBlank())
        .forEach(doubt -> out.row("doubt", doubt));
    summary
        .shortenedTimers()
        .forEach(
            timer ->
                out.row(
                    "shortened",
                    timer.name() + ": " + timer.used() + ", usually " + timer.usual()));
    summary.notes().forEach(note -> out.row("note", note));
    summary.stories().stream().limit(1).forEach(story -> out.row("story", of(story)));
    summary
        .findings()
        .forEach(
            each ->
                out.row("advice", each.title() + ": " + each.evidence() + "\n" + each.remedy()));
    if (summary.verdict() == Verdict.FAIL || summary.verdict() == Verdict.INCONCLUSIVE) {
      out.row("repeat", summary.run().command());
    }
    return out.text.toString();
  }

  public static String of(Story story) {
    StringBuilder text = new StringBuilder(story.id() + ": " + story.problem());
    for (Story.Line line : story.lines()) {
      Long at = line.atMillis();
      String when = at == null ? "at the end" : String.format(Locale.ROOT, "%.3f s", at / 1000.0);
      text.append("\n%10s  %s".formatted(when, line.text()));
    }
    return text.toString();
  }

  /** The steps in their order, with each unsafe gap in its place. */
  private void handler(Steps steps) {
    Steps.Section section = new Steps.Section(null, Steps.Path.HEALTHY);
    for (Steps.Step step : steps.handler()) {
      if (!step.section().equals(section)) {
        section = step.section();
        List<String> words = new ArrayList<>();
        Optional.ofNullable(section.handler())
            .ifPresent(name -> words.add("in " + Words.oneLine(name)));
        if (section.path() != Steps.Path.HEALTHY) {
          words.add("on the " + section.path().text() + " path");
        }
        text.append("  ").append(String.join(", ", words)).append(":\n");
      }
      gaps(steps, step, true);
      text.append("  %-2d %-11s %s\n".formatted(step.number(), step.server(), step.label()));
      gaps(steps, step, false);
    }
    steps.gaps().stream()
        .map(Steps.Gap::remedy)
        .distinct()
        .forEach(remedy -> row("remedy", remedy));
    row("tried", StepWords.coverage(steps));
    steps.bounds().forEach(bound -> row("bound", bound));
  }

  private void gaps(Steps steps, Steps.Step step, boolean before) {
    steps.gaps().stream()
        .filter(gap -> gap.step() == step.number() && gap.before() == before)
        .forEach(gap -> text.append("     %-11s %s\n".formatted("unsafe", gap.happens())));
  }

  private void measurements(Summary summary) {
    row("messages", counts(summary.messages()));
    if (summary.steps() != null) {
      return; // The time of a few messages, most of them hit by a fault, says nothing.
    }
    Latency latency = summary.latencyMicros();
    if (latency != null && latency.samples() > 0) {
      row(
          "latency",
          figure("p50", latency.p50())
              + figure("p99", latency.p99())
              + figure("p99.9", latency.p999())
              + figure("max", latency.max()));
    }
    for (Hop hop : summary.hops()) {
      row(
          "hop",
          "%s: handled in %ssince the send %s"
              .formatted(
                  hop.service(),
                  medianAndTail(hop.handlingMicros()),
                  medianAndTail(hop.sinceSentMicros())));
    }
    for (Fault fault : summary.faults()) {
      row(
          "fault",
          fault.kind()
              + " on "
              + fault.target()
              + (fault.hit() ? "" : " missed")
              + after(", resumed", fault.resumedMillis())
              + after(", held messages done", fault.heldDoneMillis()));
    }
  }

  static String counts(Messages m) {
    Map<String, Long> fates = new LinkedHashMap<>();
    fates.put("applied", m.applied());
    fates.put("parked", m.parked());
    fates.put("expired", m.expired());
    fates.put("remaining", m.remaining());
    fates.put("lost", m.lost());
    Map<String, Long> others = new LinkedHashMap<>();
    others.put("duplicated", m.duplicated());
    others.put("unexpected", m.unexpected());
    Optional.ofNullable(m.wrong()).ifPresent(count -> others.put("wrong", count));
    Optional.ofNullable(m.reordered()).ifPresent(count -> others.put("reordered", count));
    if (m.unaccounted() > 0) {
      // Messages of unknown fate may belong to any of these counts, so a 0 would claim too much.
      fates.values().removeIf(count -> count == 0);
      others.values().removeIf(count -> count == 0);
      fates.put("of unknown fate", m.unaccounted());
    }
    others.put("redelivered", m.redelivered());
    // An unconfirmed message that was left half done is lost too, so the fates can exceed the
    // total.
    long beyond = fates.values().stream().mapToLong(Long::longValue).sum() - m.confirmed();
    return "%s sent, %s confirmed: %s%s\n%s"
        .formatted(
            Words.number(m.sent()),
            Words.number(m.confirmed()),
            listed(fates),
            beyond > 0 ? " (" + Words.number(beyond) + " unconfirmed and half done)" : "",
            listed(others));
  }

  private static String listed(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .map(each -> Words.number(each.getValue()) + " " + each.getKey())
        .collect(Collectors.joining(", "));
  }

  private static String medianAndTail(Latency latency) {
    return figure("p50", latency.p50()) + figure("p99", latency.p99());
  }

  private static String figure(String name, @Nullable Long micros) {
    return micros == null ? "" : name + " " + Words.time(micros) + "   ";
  }

  private static String after(String what, @Nullable Long millis) {
    return millis == null ? "" : what + " after " + Words.time(millis * 1000);
  }

  private void row(String label, String lines) {
    text.append(
        "  %-10s %s\n".formatted(label, lines.strip().replace("\n", "\n" + " ".repeat(13))));
  }
}

package dev.harrier.harness.run;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.Locale;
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
                summary.scenario(),
                summary.subject().name(),
                summary.reason()));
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
    summary
        .findings()
        .forEach(
            each ->
                out.row("finding", each.title() + ": " + each.evidence() + "\n" + each.remedy()));
    summary.notes().forEach(note -> out.row("note", note));
    summary.stories().stream().limit(1).forEach(story -> out.row("story", of(story)));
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

  private void measurements(Summary summary) {
    Messages m = summary.messages();
    row(
        "messages",
        String.format(
            Locale.ROOT,
            "%,d sent, %,d confirmed: %,d applied, %,d parked, %,d expired, %,d remaining, %s\n"
                + "%,d duplicated, %,d unexpected, %,d redelivered",
            m.sent(),
            m.confirmed(),
            m.applied(),
            m.parked(),
            m.expired(),
            m.remaining(),
            missing(m),
            m.duplicated(),
            m.unexpected(),
            m.redelivered()));
    Latency latency = summary.latencyMicros();
    if (latency != null && latency.samples() > 0) {
      row(
          "latency",
          figure("p50", latency.p50())
              + figure("p99", latency.p99())
              + figure("p99.9", latency.p999())
              + figure("max", latency.max()));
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

  private static String missing(Messages messages) {
    String lost = Words.number(messages.lost()) + " lost";
    if (messages.unaccounted() == 0) {
      return lost;
    }
    String unknown = Words.number(messages.unaccounted()) + " of unknown fate";
    return messages.lost() == 0 ? unknown : lost + ", " + unknown;
  }

  private static String figure(String name, @Nullable Long micros) {
    return micros == null ? "" : name + " " + Words.time(micros) + "   ";
  }

  private static String after(String what, @Nullable Long millis) {
    return millis == null ? "" : what + " after " + Words.time(millis * 1000);
  }

  /** A subject's own text may be among the lines, and must not steer the terminal. */
  private void row(String label, String lines) {
    String plain = lines.strip().replaceAll("[\\p{Cc}&&[^\\n\\t]]", "");
    text.append("  %-10s %s\n".formatted(label, plain.replace("\n", "\n" + " ".repeat(13))));
  }
}

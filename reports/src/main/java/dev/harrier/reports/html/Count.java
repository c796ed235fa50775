package dev.harrier.reports.html;

import dev.harrier.reports.format.Format;
import dev.harrier.reports.summary.Messages;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * One count of messages as the pages name it.
 *
 * @param tone the class that colours it when it is not zero
 * @param possiblyMore how many more may belong to it
 */
public record Count(
    String name,
    String tone,
    String meaning,
    ToLongFunction<Messages> read,
    ToLongFunction<Messages> possiblyMore) {
  /** The fates, which add up to the confirmed messages. */
  public static final List<Count> FATES =
      List.of(
          new Count("applied", "good", "took effect", Messages::applied),
          new Count("parked", "aside", "found in a dead-letter or parking queue", Messages::parked),
          new Count("expired", "quiet", "dead-lettered when their time ran out", Messages::expired),
          new Count("remaining", "doubt", "still queued at the end", Messages::remaining),
          new Count(
              "lost", "bad", "confirmed, and found nowhere", Messages::lost, Messages::unaccounted),
          new Count(
              "fate unknown",
              "doubt",
              "not found, on evidence too incomplete to call them lost",
              Messages::unaccounted));

  public static final List<Count> OTHERS =
      List.of(
          new Count("duplicated", "bad", "took effect more than once", Messages::duplicated),
          new Count(
              "unexpected",
              "bad",
              "effects of refused, unsent or poison messages",
              Messages::unexpected),
          new Count(
              "redelivered", "plain", "delivered again, which is legal", Messages::redelivered),
          new Count(
              "never finished", "plain", "not among the latency samples", Messages::neverFinished));

  /** Every count, with those that break a promise first. */
  public static final List<Count> ALL =
      Stream.concat(FATES.stream(), OTHERS.stream())
          .sorted(Comparator.comparing(count -> !count.isAlarming()))
          .toList();

  private Count(String name, String tone, String meaning, ToLongFunction<Messages> read) {
    this(name, tone, meaning, read, messages -> 0);
  }

  public boolean isAlarming() {
    return tone.equals("bad");
  }

  public long of(Messages messages) {
    return read.applyAsLong(messages);
  }

  /** The total over some runs. */
  public String text(List<Messages> runs) {
    return Format.atLeast(
        runs.stream().mapToLong(read).sum(), runs.stream().mapToLong(possiblyMore).sum());
  }
}

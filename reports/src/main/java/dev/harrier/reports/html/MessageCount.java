package dev.harrier.reports.html;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Messages;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One count of messages as the pages name it.
 *
 * @param tone the class that colours it when it is not zero
 * @param read gives null for a run that did not take this count
 * @param exact false if messages of unknown fate may belong to it too
 */
public record MessageCount(
    String name,
    String tone,
    String meaning,
    Function<Messages, @Nullable Long> read,
    boolean exact) {
  /** The fates, which add up to the confirmed messages. */
  public static final List<MessageCount> FATES =
      List.of(
          new MessageCount("applied", "good", "took effect", Messages::applied, false),
          new MessageCount(
              "parked",
              "aside",
              "found in a dead-letter or parking queue",
              Messages::parked,
              false),
          new MessageCount(
              "expired",
              "quiet",
              "dead-lettered when their time ran out",
              Messages::expired,
              false),
          new MessageCount(
              "remaining", "doubt", "still queued at the end", Messages::remaining, false),
          new MessageCount("lost", "bad", "confirmed, and found nowhere", Messages::lost, false),
          new MessageCount(
              "fate unknown",
              "doubt",
              "not found, on evidence too incomplete to call them lost",
              Messages::unaccounted,
              true));

  public static final List<MessageCount> OTHERS =
      List.of(
          new MessageCount(
              "duplicated", "bad", "took effect more than once", Messages::duplicated, false),
          new MessageCount(
              "unexpected",
              "bad",
              "effects of refused, unsent or poison messages",
              Messages::unexpected,
              false),
          new MessageCount(
              "wrong", "bad", "took effect with a wrong value", Messages::wrong, false),
          new MessageCount(
              "reordered",
              "bad",
              "took effect after a later message of their key",
              Messages::reordered,
              false),
          new MessageCount(
              "redelivered",
              "plain",
              "delivered again, which is legal",
              Messages::redelivered,
              true),
          new MessageCount(
              "never finished",
              "plain",
              "not among the latency samples",
              Messages::neverFinished,
              false));

  /** Every count, with those that break a promise first. */
  public static final List<MessageCount> ALL =
      Stream.concat(FATES.stream(), OTHERS.stream())
          .sorted(Comparator.comparing(count -> !count.isAlarming()))
          .toList();

  public boolean isAlarming() {
    return tone.equals("bad");
  }

  public long of(Messages messages) {
    return Objects.requireNonNullElse(read.apply(messages), 0L);
  }

  /** Those of the counts that any of the runs took. */
  public static List<MessageCount> takenIn(List<Messages> runs, List<MessageCount> counts) {
    return counts.stream().filter(count -> count.isTakenIn(runs)).toList();
  }

  private boolean isTakenIn(List<Messages> runs) {
    return runs.stream().anyMatch(run -> read.apply(run) != null);
  }

  /** The total over some runs. */
  public String text(List<Messages> runs) {
    if (!isTakenIn(runs)) {
      return Words.ABSENT;
    }
    return Words.atLeast(
        runs.stream().mapToLong(this::of).sum(),
        exact ? 0 : runs.stream().mapToLong(Messages::unaccounted).sum());
  }
}

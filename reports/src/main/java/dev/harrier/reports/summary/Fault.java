package dev.harrier.reports.summary;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One injected fault and the recovery from it.
 *
 * @param endMillis equal to the start for a fault that takes no time
 * @param evidence what shows that the fault hit, or why it missed
 * @param resumedMillis how long until the affected instance completed a message on a working
 *     connection, from the fault, or from its end where nothing can work while it lasts; absent if
 *     it never did or there was nothing to resume
 * @param heldDoneMillis how long until the messages that the instance held were completed
 * @param recovery absent if the fault missed, and in some stored summaries
 */
public record Fault(
    String kind,
    String target,
    long startMillis,
    long endMillis,
    boolean hit,
    String evidence,
    @MayBeAbsent @Nullable Long resumedMillis,
    @MayBeAbsent @Nullable Long heldDoneMillis,
    @MayBeAbsent @Nullable Recovery recovery) {

  /**
   * The recovery as moments of the run, where the fault's own figures are lengths of time.
   *
   * @param resumedAtMillis when the last affected instance resumed
   * @param endMillis when, besides, the messages that the fault delayed were done
   * @param complete false if the run ended first, or the next fault began
   */
  public record Recovery(
      @MayBeAbsent @Nullable Long resumedAtMillis, long endMillis, boolean complete) {}

  public Fault(
      String kind,
      String target,
      long startMillis,
      long endMillis,
      boolean hit,
      String evidence,
      @Nullable Long resumedMillis,
      @Nullable Long heldDoneMillis) {
    this(kind, target, startMillis, endMillis, hit, evidence, resumedMillis, heldDoneMillis, null);
  }

  public Fault with(Recovery value) {
    return new Fault(
        kind, target, startMillis, endMillis, hit, evidence, resumedMillis, heldDoneMillis, value);
  }

  /** Until when the fault disturbed the run. With no stored recovery, the least that it can be. */
  public long disturbedUntilMillis() {
    if (recovery != null) {
      return recovery.endMillis();
    }
    long longest =
        Math.max(
            Objects.requireNonNullElse(resumedMillis, 0L),
            Objects.requireNonNullElse(heldDoneMillis, 0L));
    return Math.max(endMillis, startMillis + longest);
  }
}

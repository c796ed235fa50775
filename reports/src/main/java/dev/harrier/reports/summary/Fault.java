package dev.harrier.reports.summary;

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
 */
public record Fault(
    String kind,
    String target,
    long startMillis,
    long endMillis,
    boolean hit,
    String evidence,
    @MayBeAbsent @Nullable Long resumedMillis,
    @MayBeAbsent @Nullable Long heldDoneMillis) {}

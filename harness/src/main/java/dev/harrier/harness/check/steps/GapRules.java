package dev.harrier.harness.check.steps;

import dev.harrier.harness.check.explain.Trace;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Steps;
import java.util.Optional;

/**
 * Tells the pattern of a trial that did harm, from the fault and from its offender's trace.
 *
 * @param ackLoses whether a crash just after the ack loses a message, or there is no ack
 * @param redeliveryRepeats whether a crash just before the ack repeats an effect
 */
record GapRules(boolean ackLoses, boolean redeliveryRepeats) {
  static boolean isCrash(Steps.Fault fault) {
    return fault == Steps.Fault.CRASH_BEFORE || fault == Steps.Fault.CRASH_AFTER;
  }

  /**
   * Whether the fault strikes in the gap before its step. A stopped process's request still
   * arrives.
   */
  static boolean strikesBefore(Steps.Fault fault) {
    return switch (fault) {
      case CRASH_BEFORE, REQUEST_LOST, ERROR_BEFORE, OVERTAKEN -> true;
      case CRASH_AFTER, REPLY_LOST, ERROR_AFTER, STOPPED -> false;
    };
  }

  /**
   * {@code resent} says that the same instance took the step again. Empty where the harm has no
   * pattern.
   */
  Optional<GapPattern> patternOf(
      Steps.Outcome harm, Steps.Fault fault, Event.StepFound step, Trace trace, boolean resent) {
    return switch (harm) {
      case LOST -> Optional.of(lost(fault, step, trace, resent));
      case DUPLICATED -> Optional.of(duplicated(fault, trace, resent));
      case WRONG -> Optional.of(GapPattern.WRONG_VALUE);
      case REORDERED -> Optional.of(GapPattern.OVERTAKEN_IN_KEY);
      case STUCK ->
          Optional.of(
              trace.deliveries() > 2 ? GapPattern.CLAIM_NEVER_RELEASED : GapPattern.NEVER_SETTLED);
      default -> Optional.empty();
    };
  }

  private GapPattern lost(Steps.Fault fault, Event.StepFound step, Trace trace, boolean resent) {
    if (trace.steps().contains(Trace.Step.UNCONFIRMED)) {
      return GapPattern.HALF_DONE;
    }
    if (trace.last() == Settlement.REJECTED) {
      return GapPattern.REJECTED_WITHOUT_ROUTE;
    }
    if (trace.last() == null || !trace.last().completes()) {
      return GapPattern.CLAIM_NEVER_RELEASED; // The broker dropped it at its delivery limit.
    }
    boolean acked = step.afterSettlement() || (step.settles() && !strikesBefore(fault));
    if (acked && (ackLoses || step.settles() || step.path() != Steps.Path.HEALTHY)) {
      return GapPattern.ACK_BEFORE_EFFECT;
    }
    boolean skipped = trace.deliveries() > 1 && step.path() != Steps.Path.PARKING;
    return switch (fault) {
      case CRASH_BEFORE, CRASH_AFTER, OVERTAKEN ->
          skipped || acked ? GapPattern.MARK_BEFORE_EFFECT : GapPattern.ACK_BEFORE_EFFECT;
      case STOPPED -> skipped ? GapPattern.MARK_BEFORE_EFFECT : GapPattern.EARLY_DRAIN;
      case ERROR_BEFORE, ERROR_AFTER ->
          skipped ? GapPattern.MARK_BEFORE_EFFECT : GapPattern.IGNORED_ERROR_REPLY;
      case REQUEST_LOST -> skipped ? GapPattern.MARK_BEFORE_EFFECT : GapPattern.SWALLOWED_ERROR;
      case REPLY_LOST ->
          skipped
              ? GapPattern.MARK_BEFORE_EFFECT
              : resent ? GapPattern.RESEND_TAKEN_FOR_DUPLICATE : GapPattern.SWALLOWED_ERROR;
    };
  }

  private GapPattern duplicated(Steps.Fault fault, Trace trace, boolean resent) {
    if (fault == Steps.Fault.OVERTAKEN && !redeliveryRepeats) {
      return GapPattern.CHECK_THEN_ACT;
    }
    if (trace.effects() > trace.deliveries() && (resent || trace.deliveries() == 1)) {
      if (fault == Steps.Fault.ERROR_AFTER) {
        return GapPattern.RETRY_WITHOUT_KEY;
      }
      if (fault == Steps.Fault.REPLY_LOST || fault == Steps.Fault.REQUEST_LOST) {
        return GapPattern.BLIND_RESEND;
      }
    }
    return redeliveryRepeats ? GapPattern.NO_DEDUPLICATION : GapPattern.EFFECT_BEFORE_MARK;
  }
}

package dev.harrier.harness.check.steps;

import dev.harrier.harness.check.explain.Trace;
import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Steps;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells the pattern of a loss in a service that takes the load as requests.
 *
 * @param steps all of that handler's
 * @param replyLoses whether a crash just after the 2xx loses a message
 */
record ProducerRules(List<Event.StepFound> steps, boolean replyLoses) {
  /** Empty for a consumer, and where a consumer's pattern fits. */
  Optional<GapPattern> lost(Steps.Fault fault, Event.StepFound step, Trace trace) {
    if (steps.stream().noneMatch(each -> each.server().equals(Steps.Step.CLIENT))) {
      return Optional.empty();
    }
    int lastApplied = GapRules.strikesBefore(fault) ? step.step() - 1 : step.step();
    if (trace.steps().contains(Trace.Step.UNCONFIRMED)) {
      boolean published = publishes().anyMatch(each -> each.step() <= lastApplied);
      return Optional.of(
          published ? GapPattern.PUBLISH_BEFORE_COMMIT : GapPattern.COMMIT_BEFORE_PUBLISH);
    }
    if (publishes()
        .anyMatch(
            each ->
                !each.replies()
                    && (each.step() == step.step() || each.step() == lastApplied + 1))) {
      return Optional.of(GapPattern.PUBLISH_WITHOUT_CONFIRM);
    }
    if (step.settles() || (step.afterSettlement() && replyLoses)) {
      return Optional.of(GapPattern.REPLY_BEFORE_WORK);
    }
    return Optional.empty();
  }

  private Stream<Event.StepFound> publishes() {
    return steps.stream()
        .filter(
            each -> each.label().startsWith("basic.publish") || each.label().equals("tx.commit"));
  }
}

package dev.harrier.harness.check.steps;

import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Steps;
import java.util.List;

/**
 * One injection at a step, and what became of its messages.
 *
 * @param id its first offender, or else the message that it hit
 * @param effects those in which the offence lies, if the subject has several
 * @param remark what to add to the fault's evidence, or nothing
 */
record JudgedTrial(
    Event.StepFound step,
    Event.StepTried tried,
    Steps.Outcome outcome,
    int id,
    List<String> effects,
    String remark) {
  Steps.Fault fault() {
    return tried.fault();
  }
}

package dev.harrier.harness.check.steps;

import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Steps;

/**
 * One injection at a step, and what became of its messages.
 *
 * @param id its first offender, or else the message that it hit
 * @param remark what to add to the fault's evidence, or nothing
 */
record JudgedTrial(
    Event.StepFound step, Event.StepTried tried, Steps.Outcome outcome, int id, String remark) {
  Steps.Fault fault() {
    return tried.fault();
  }
}

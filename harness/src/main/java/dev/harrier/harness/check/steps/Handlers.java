package dev.harrier.harness.check.steps;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.ledger.Event;
import java.util.List;
import java.util.Optional;

/** Which handler each step belongs to. A subject with only one has no name for it. */
record Handlers(Events events) {
  Optional<Event.HandlerFound> of(Event.StepFound step) {
    return events
        .of(Event.HandlerFound.class)
        .filter(each -> each.firstStep() <= step.step())
        .reduce((earlier, later) -> later);
  }

  Optional<String> nameOf(Event.StepFound step) {
    return of(step).map(Event.HandlerFound::name);
  }

  /** All steps of this one's handler, in their order. */
  List<Event.StepFound> stepsBeside(Event.StepFound step) {
    Optional<String> name = nameOf(step);
    return events.of(Event.StepFound.class).filter(each -> nameOf(each).equals(name)).toList();
  }
}

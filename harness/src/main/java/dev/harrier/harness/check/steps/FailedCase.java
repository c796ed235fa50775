package dev.harrier.harness.check.steps;

import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Steps;
import java.util.Optional;

/**
 * A case that did harm, with what it takes to repeat it.
 *
 * @param file where its scenario belongs, relative to the run's folder
 * @param handler empty for a subject's only one
 * @param underBacklog true if it did no harm to a message that was alone
 */
public record FailedCase(
    String file,
    Event.StepFound step,
    Optional<Event.HandlerFound> handler,
    Steps.Fault fault,
    boolean underBacklog) {}

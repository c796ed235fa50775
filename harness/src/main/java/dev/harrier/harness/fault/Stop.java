package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;

/** Stops the target in good order. It stays away until a {@link Start}. */
record Stop() implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    long asked = attempt.now();
    target.askToStop();
    Event.Drained drained = target.awaitStop(asked);
    attempt.record(drained);
    target.awaitGone();
    return Mark.hit(drained.how());
  }
}

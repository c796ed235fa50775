package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.wire.Caught;
import java.util.Optional;

/**
 * Stops the target in good order. It stays away until a {@link Start}.
 *
 * @param busy waits for work in flight, and starts the clock on the messages that it holds
 */
record Stop(@Default("false") boolean busy) implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Optional<Caught> caught;
    if (busy) {
      caught = target.broker().whenInFlight(target::askToStop, attempt.aimWithin());
      caught.ifPresent(attempt::landed);
    } else {
      caught = Optional.of(target.broker().held());
      target.askToStop();
    }
    if (caught.isEmpty()) {
      return Mark.NOTHING_IN_FLIGHT;
    }
    Event.Drained drained = target.awaitStop(caught.get().atMicros());
    attempt.record(drained);
    target.awaitGone();
    return Mark.hit(drained.how(), caught.get());
  }

  @Override
  public boolean aimsAtWork() {
    return busy;
  }
}

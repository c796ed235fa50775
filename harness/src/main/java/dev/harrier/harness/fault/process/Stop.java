package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.util.Optional;

/**
 * Stops the target in good order. It stays away until a {@link Start}.
 *
 * @param busy waits for work in flight, and starts the clock on the messages that it holds
 */
record Stop(@Default("false") boolean busy) implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Optional<InFlightSnapshot> inFlight;
    if (busy) {
      inFlight = target.broker().whenInFlight(target::askToStop, injection.aimWithin());
      inFlight.ifPresent(injection::landed);
    } else {
      inFlight = Optional.of(target.broker().held());
      target.askToStop();
    }
    if (inFlight.isEmpty()) {
      return FaultResult.NOTHING_IN_FLIGHT;
    }
    Event.Drained drained = target.awaitStop(inFlight.get().atMicros());
    injection.record(drained);
    target.awaitGone();
    return FaultResult.hit(drained.how(), inFlight.get());
  }

  @Override
  public boolean aimsAtWork() {
    return busy;
  }
}

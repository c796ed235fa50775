package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.wire.amqp.FrameFaults;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.util.Optional;

/**
 * Freezes the target's broker connections for good and tells neither side. New ones work.
 *
 * @param direction up is from the target to the broker
 * @param idle waits until the target is idle, where it would otherwise wait for work in flight
 */
record SilentDrop(@Default("both") ToxicProxy.Direction direction, @Default("false") boolean idle)
    implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    FrameFaults faults = target.broker().faults();
    Optional<InFlightSnapshot> inFlight =
        idle
            ? faults.dropWhenIdle(direction, injection.aimWithin())
            : faults.dropSilently(direction, injection.aimWithin());
    if (inFlight.isEmpty()) {
      return idle
          ? FaultResult.miss("the target was never subscribed and idle")
          : FaultResult.NOTHING_IN_FLIGHT;
    }
    injection.landed(inFlight.get());
    injection.expectResume(target, inFlight.get().atMicros());
    String way =
        switch (direction) {
          case UP -> " on the way to the broker";
          case DOWN -> " on the way from the broker";
          case BOTH -> "";
        };
    return FaultResult.hit("connections frozen" + way, inFlight.get());
  }
}

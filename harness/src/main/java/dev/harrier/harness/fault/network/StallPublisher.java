package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.amqp.FrameFaults;
import java.time.Duration;
import java.util.Optional;

/**
 * Stops reading from the target's publishing connections, so that their buffers fill, and resets
 * them after a time. Its other connections, and new ones, work.
 */
record StallPublisher(Duration lasts) implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Optional<FrameFaults.Stalled> stalled =
        target.broker().faults().stallPublishers(injection.aimWithin());
    if (stalled.isEmpty()) {
      return FaultResult.NOTHING_PUBLISHED;
    }
    TimedFault.hold(target, injection, stalled.get().inFlight(), lasts);
    stalled.get().reset().run();
    return FaultResult.hit("stalled in mid-publish, and then reset", stalled.get().inFlight());
  }
}

package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.amqp.BrokerLink;
import dev.harrier.harness.wire.amqp.FrameFaults;
import java.time.Duration;
import java.util.Optional;

/** Throws away the broker's confirms to the target for a time. Heartbeats and all else pass. */
record WithholdConfirms(Duration lasts) implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    BrokerLink link = target.broker();
    Optional<FrameFaults.Landed> landed = link.faults().withholdConfirms(injection.aimWithin());
    if (landed.isEmpty()) {
      return FaultResult.NOTHING_PUBLISHED;
    }
    TimedFault.hold(target, injection, landed.get().inFlight(), lasts);
    int withheld = landed.get().end().getAsInt();
    return withheld == 0
        ? FaultResult.miss("the broker sent no confirm, and without confirm mode it never will")
        : FaultResult.hit("confirms withheld: " + withheld);
  }
}

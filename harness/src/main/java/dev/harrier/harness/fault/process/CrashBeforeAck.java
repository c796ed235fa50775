package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.amqp.BrokerLink;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.util.Optional;

/**
 * Holds an ack, kills the target and discards the ack. The work is done and the broker delivers it
 * again, so a subject that does not deduplicate repeats an effect.
 */
record CrashBeforeAck() implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    long began = injection.now();
    Optional<InFlightSnapshot> inFlight =
        target.broker().faults().withholdAck(target::kill, injection.aimWithin());
    if (inFlight.isEmpty()) {
      return whyNoAck(target.broker(), began);
    }
    injection.landed(inFlight.get());
    target.broker().network().reset();
    injection.replace(target, inFlight.get().atMicros());
    return FaultResult.hit("ack withheld and process killed", inFlight.get());
  }

  private static FaultResult whyNoAck(BrokerLink link, long sinceMicros) {
    if (link.autoAck()) {
      return FaultResult.miss("the target uses auto-ack, so it has no ack to hold");
    }
    return link.lastWorkMicros().orElse(Long.MIN_VALUE) < sinceMicros
            && link.held().held().isEmpty()
        ? FaultResult.NOTHING_IN_FLIGHT
        : FaultResult.miss("the target was given messages, and acknowledged none of them");
  }
}

package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.time.Duration;
import java.util.Optional;

/**
 * Kills the target as an ack passes, and lets the ack through, so that a subject that acks before
 * its work loses that work. The way to its stores is stalled first, or a quick one would win the
 * race.
 */
record CrashAfterAck() implements InstanceFault {
  /** How long an ack that does not wait for the store may take to come. */
  private static final Duration EARLY_ACK = Duration.ofMillis(250);

  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Link stores = target.stores();
    long deadline = injection.now() + injection.aimWithin().toNanos() / 1000;
    Duration ackWait = EARLY_ACK.plus(injection.terms().work());
    stores.network().stall();
    try {
      // Waiting here lets through the acks for effects that were stored before the stall.
      boolean waiting =
          !stores.addresses().isEmpty() && Poll.until(stores::holdsClientBytes, ackWait);
      while (injection.now() < deadline) {
        Optional<InFlightSnapshot> inFlight =
            target.broker().faults().asAckPasses(target::kill, ackWait);
        if (inFlight.isPresent()) {
          return finish(target, injection, inFlight.get(), "killed as an ack passed");
        }
        // Its work waits on the store, and any ack that went ahead of that work has passed.
        if (waiting && target.broker().subscribed()) {
          InFlightSnapshot now = target.broker().faults().behindAcks(target::kill);
          return finish(target, injection, now, "killed as it waited for its store");
        }
        waiting = stores.holdsClientBytes();
      }
      return FaultResult.miss("the target sent no ack, and nothing to a store");
    } finally {
      stores.network().resume();
    }
  }

  private static FaultResult finish(
      Instance target, Injection injection, InFlightSnapshot inFlight, String what)
      throws InterruptedException {
    injection.landed(inFlight);
    target.awaitGone();
    target.stores().network().reset();
    target.stores().network().resume();
    injection.replace(target, inFlight.atMicros());
    return FaultResult.hit(what, inFlight);
  }
}

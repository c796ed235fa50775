package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.ExactKill;
import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.FreezeProbe;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.time.Duration;
import java.util.Optional;

/**
 * Kills the target as an ack passes, and lets the ack through, so that a subject that acks before
 * its work loses that work. Its other connections are delayed first, or a request that is written
 * just after the ack could be read just before it.
 */
record CrashAfterAck() implements InstanceFault {
  private static final Duration DELAY = Duration.ofMillis(50);
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(1);

  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Runnable kill = () -> ExactKill.begin(target, injection.relay(), ExactKill.ACK_HEAD_START);
    if (injection.effectOffTheWire(target.service())) {
      if (FreezeProbe.run(target, injection, Integer.MAX_VALUE, PROBE_LIMIT)
          .earlyAck()
          .isPresent()) {
        InFlightSnapshot inFlight = target.broker().held();
        kill.run();
        return finish(target, injection, inFlight, "killed between an ack and its effect");
      }
      target.freeze(false);
    }
    Optional<InFlightSnapshot> inFlight;
    target.delayRequests(DELAY);
    try {
      // The acks of work that was sent before the delay pass first.
      TimedFault.sleep(DELAY);
      inFlight = target.broker().faults().asAckPasses(kill, injection.aimWithin());
    } finally {
      target.delayRequests(Duration.ZERO);
    }
    return inFlight.isEmpty()
        ? FaultResult.miss("the target sent no ack")
        : finish(target, injection, inFlight.get(), "killed as an ack passed");
  }

  private static FaultResult finish(
      Instance target, Injection injection, InFlightSnapshot inFlight, String what)
      throws InterruptedException {
    injection.landed(inFlight);
    ExactKill.finish(target);
    injection.replace(target, inFlight.atMicros());
    return FaultResult.hit(what, inFlight);
  }
}

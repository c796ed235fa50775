package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.wire.Caught;
import dev.harrier.harness.wire.Link;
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
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Link stores = target.stores();
    long deadline = attempt.now() + attempt.aimWithin().toNanos() / 1000;
    Duration look = EARLY_ACK.plus(attempt.stage().work());
    stores.network().stall();
    try {
      // This lets the acks go by whose effects the store had taken before the stall.
      boolean waiting = !stores.addresses().isEmpty() && Poll.until(stores::holdsClientBytes, look);
      while (attempt.now() < deadline) {
        Optional<Caught> caught = target.broker().meddling().asAckPasses(target::kill, look);
        if (caught.isPresent()) {
          return finish(target, attempt, caught.get(), "killed as an ack passed");
        }
        // Its work waits on the store, and any ack that went ahead of that work has passed.
        if (waiting && target.broker().subscribed()) {
          Caught now = target.broker().meddling().behindAcks(target::kill);
          return finish(target, attempt, now, "killed as it waited for its store");
        }
        waiting = stores.holdsClientBytes();
      }
      return Mark.miss("the target sent no ack, and nothing to a store");
    } finally {
      stores.network().resume();
    }
  }

  private static Mark finish(Instance target, Attempt attempt, Caught caught, String what)
      throws InterruptedException {
    attempt.landed(caught);
    target.awaitGone();
    target.stores().network().reset();
    target.stores().network().resume();
    attempt.replace(target, caught.atMicros());
    return Mark.hit(what, caught);
  }
}

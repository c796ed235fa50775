package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;

/** Holds all of the target's broker traffic for a time, and then lets it through. */
record Stall(Duration lasts) implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Network network = target.broker().network();
    return Spell.cast(target, attempt, "traffic held", network::stall, lasts, network::resume);
  }
}

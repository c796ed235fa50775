package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;

/** Resets the target's broker connections, and refuses new ones for a time. */
record Outage(Duration lasts) implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Network network = target.broker().network();
    return Spell.cast(
        target, attempt, "connections refused", network::refuse, lasts, network::accept);
  }
}

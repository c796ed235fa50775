package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import java.time.Duration;

/** Ends the target's broker connections with RST. New ones work. */
record Reset() implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    return Spell.cast(
        target,
        attempt,
        "connections reset",
        target.broker().network()::reset,
        Duration.ZERO,
        () -> {});
  }
}

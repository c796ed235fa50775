package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import java.time.Duration;

/** Freezes the target's process with SIGSTOP for a time. */
record Pause(Duration lasts) implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    return Spell.cast(
        target, attempt, "paused", () -> target.pause(true), lasts, () -> target.pause(false));
  }
}

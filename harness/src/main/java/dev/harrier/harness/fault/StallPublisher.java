package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Meddling;
import java.time.Duration;
import java.util.Optional;

/**
 * Stops reading from the target's publishing connections, so that their buffers fill, and resets
 * them after a time. Its other connections, and new ones, work.
 */
record StallPublisher(Duration lasts) implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Optional<Meddling.Stalled> stalled =
        target.broker().meddling().stallPublishers(attempt.aimWithin());
    if (stalled.isEmpty()) {
      return Mark.NOTHING_PUBLISHED;
    }
    Spell.endure(target, attempt, stalled.get().caught(), lasts);
    stalled.get().reset().run();
    return Mark.hit("stalled in mid-publish, and then reset", stalled.get().caught());
  }
}

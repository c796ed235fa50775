package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Meddling;
import java.time.Duration;
import java.util.Optional;

/** Throws away the broker's confirms to the target for a time. Heartbeats and all else pass. */
record WithholdConfirms(Duration lasts) implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Link link = target.broker();
    Optional<Meddling.Landed> landed = link.meddling().withholdConfirms(attempt.aimWithin());
    if (landed.isEmpty()) {
      return Mark.NOTHING_PUBLISHED;
    }
    Spell.endure(target, attempt, landed.get().caught(), lasts);
    int withheld = landed.get().end().getAsInt();
    return withheld == 0
        ? Mark.miss("the broker sent no confirm, and without confirm mode it never will")
        : Mark.hit("confirms withheld: " + withheld);
  }
}

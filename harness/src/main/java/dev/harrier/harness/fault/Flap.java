package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;

/** Takes the target's way to the broker down and up in turns, with no regard for its recovery. */
record Flap(Duration lasts, @Default("400ms") Duration down, @Default("300ms") Duration up)
    implements InstanceFault {
  Flap {
    if (down.toMillis() < 1 || up.toMillis() < 1) {
      throw new IllegalArgumentException("down and up must each be at least 1ms.");
    }
  }

  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Network network = target.broker().network();
    long flaps = Math.max(1, lasts.dividedBy(down.plus(up)));
    Spell.Course course =
        () -> {
          for (long flap = 1; flap < flaps; flap++) {
            Spell.sleep(down);
            network.accept();
            Spell.sleep(up);
            network.refuse();
          }
          Spell.sleep(down);
        };
    return Spell.cast(
        target,
        attempt,
        "down " + flaps + " times, first",
        network::refuse,
        course,
        network::accept);
  }
}

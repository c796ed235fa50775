package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.stack.Lane;
import dev.harrier.harness.wire.Caught;
import dev.harrier.harness.wire.Network;
import java.util.Optional;

/**
 * Freezes the target's broker connections for good and tells neither side. New ones work.
 *
 * @param direction up is from the target to the broker
 * @param idle waits for a lull, where it would otherwise wait for work in flight
 */
record SilentDrop(@Default("both") Lane.Direction direction, @Default("false") boolean idle)
    implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Network network = target.broker().network();
    Optional<Caught> caught =
        idle
            ? network.dropWhenIdle(direction, attempt.aimWithin())
            : network.dropSilently(direction, attempt.aimWithin());
    if (caught.isEmpty()) {
      return idle ? Mark.miss("the target was never subscribed and idle") : Mark.NOTHING_IN_FLIGHT;
    }
    attempt.landed(caught.get());
    attempt.expectResume(target, caught.get().atMicros());
    String way =
        switch (direction) {
          case UP -> " on the way to the broker";
          case DOWN -> " on the way from the broker";
          case BOTH -> "";
        };
    return Mark.hit("connections frozen" + way, caught.get());
  }
}

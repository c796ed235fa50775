package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Meddling;
import java.time.Duration;
import java.util.Optional;

/**
 * Has the broker close one of the target's subscribed channels with an error. It measures how soon
 * the subscription is back, and how many of the target's other channels went with it.
 */
record ChannelError() implements InstanceFault {
  /** The subscriptions must be back for this long, or a wider repair may be about to begin. */
  private static final Duration STEADY = Duration.ofMillis(500);

  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Link link = target.broker();
    int before = link.prefetches().size();
    Optional<Meddling.Landed> landed = link.meddling().breakChannel(attempt.aimWithin());
    if (landed.isEmpty()) {
      return Mark.miss("the broker closed no subscribed channel");
    }
    long since = attempt.now();
    attempt.record(new Event.FaultLanded(attempt.number(), since));
    attempt.expectResume(target, since);
    Poll.until(() -> link.prefetches().size() >= before, attempt.stage().patience());
    attempt.record(new Event.Measured("resubscribes-within", attempt.now() - since));
    Spell.sleep(STEADY);
    int disturbed = landed.get().end().getAsInt();
    attempt.record(new Event.Measured("disturbed", disturbed));
    return Mark.hit("one of " + before + " subscriptions closed, and " + disturbed + " more went");
  }
}

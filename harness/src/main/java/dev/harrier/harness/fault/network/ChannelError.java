package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.wire.amqp.BrokerLink;
import dev.harrier.harness.wire.amqp.FrameFaults;
import java.time.Duration;
import java.util.Optional;

/**
 * Has the broker close one of the target's subscribed channels with an error. It measures how soon
 * the subscription is back, and how many of the target's other channels went with it.
 */
record ChannelError() implements InstanceFault {
  /**
   * Waits this long after the resubscription, in case the client goes on to close more channels.
   */
  private static final Duration STEADY = Duration.ofMillis(500);

  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    BrokerLink link = target.broker();
    int before = link.prefetches().size();
    Optional<FrameFaults.Landed> landed = link.faults().breakChannel(injection.aimWithin());
    if (landed.isEmpty()) {
      return FaultResult.miss("the broker closed no subscribed channel");
    }
    long since = injection.now();
    injection.landed(since);
    injection.expectResume(target, since);
    Poll.until(() -> link.prefetches().size() >= before, injection.terms().patience());
    injection.record(
        new Event.Measured(Expectation.RESUBSCRIBES_WITHIN.key(), injection.now() - since));
    TimedFault.sleep(STEADY);
    int disturbed = landed.get().end().getAsInt();
    injection.record(new Event.Measured(Expectation.DISTURBED.key(), disturbed));
    return FaultResult.hit(
        "one of " + before + " subscriptions closed, and " + disturbed + " more went");
  }

  @Override
  public boolean needsSubscription() {
    return true;
  }
}

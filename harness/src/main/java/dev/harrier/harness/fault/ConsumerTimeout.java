package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Lane;
import dev.harrier.harness.wire.Link;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Holds back the target's acks until the broker's consumer timeout ends a subscription. RabbitMQ
 * closes the channel for that, or from 4.3 cancels the consumer, and either one is a hit.
 */
record ConsumerTimeout() implements InstanceFault {
  @Override
  public void checkAgainst(Setting setting) {
    if (!setting.brokerConfig().containsKey("consumer_timeout")) {
      throw new IllegalArgumentException(
          "consumer-timeout needs a short timeout, as in broker: {config: {consumer_timeout: 2000}}.");
    }
  }

  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Link link = target.broker();
    int before = link.prefetches().size();
    AtomicBoolean ended = new AtomicBoolean();
    Mark mark =
        Spell.cast(
            target,
            attempt,
            "acks held until the broker ended the subscription",
            () -> link.network().stall(Lane.Direction.UP),
            () ->
                ended.set(Poll.until(() -> link.prefetches().size() < before, attempt.aimWithin())),
            link.network()::resume);
    return !mark.hit() || ended.get() ? mark : Mark.miss("the broker left the subscription alone");
  }
}

package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.ScenarioSetup;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.wire.amqp.BrokerLink;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Holds back the target's acks until the broker's consumer timeout ends a subscription. RabbitMQ
 * closes the channel for that, or from 4.3 cancels the consumer, and either one is a hit.
 */
record ConsumerTimeout() implements InstanceFault {
  @Override
  public void checkAgainst(ScenarioSetup setup) {
    if (!setup.brokerConfig().containsKey("consumer_timeout")) {
      throw new IllegalArgumentException(
          "consumer-timeout needs a short timeout, as in broker: {config: {consumer_timeout: 2000}}.");
    }
  }

  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    BrokerLink link = target.broker();
    int before = link.prefetches().size();
    AtomicBoolean ended = new AtomicBoolean();
    Runnable holdAcks = () -> link.network().stall(ToxicProxy.Direction.UP);
    TimedFault.Action awaitTimeout =
        () -> ended.set(Poll.until(() -> link.prefetches().size() < before, injection.aimWithin()));
    String what = "acks held until the broker ended the subscription";
    FaultResult result =
        TimedFault.run(target, injection, what, holdAcks, awaitTimeout, link.network()::resume);
    return !result.hit() || ended.get()
        ? result
        : FaultResult.miss("the broker left the subscription alone");
  }

  @Override
  public boolean needsSubscription() {
    return true;
  }
}

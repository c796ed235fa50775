package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.InvalidKey;
import java.time.Duration;

/**
 * Raises the broker's memory alarm for a time, which blocks each connection that publishes. The
 * load pauses meanwhile. Only consumers can free memory, so they must go on through their backlog;
 * a subject whose work is to publish must resume once the alarm is over.
 */
record MemoryAlarm(Duration lasts) implements BrokerFault {
  /** How long a blocked consumer may still get deliveries for the acks that it sent earlier. */
  private static final Duration TAKES_EFFECT = Duration.ofSeconds(1);

  MemoryAlarm {
    if (lasts.compareTo(TAKES_EFFECT) <= 0) {
      throw new InvalidKey("lasts", "must be over 1s, or the alarm does not take hold.");
    }
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    boolean forwards = injection.instances().subject().forwards();
    long ready;
    try {
      injection.traffic().generator().pause(injection.aimWithin());
      injection.brokers().control(0).memoryAlarm(true);
      injection.landed(injection.now());
      TimedFault.sleep(TAKES_EFFECT);
      ready = injection.brokers().workQueue().ready();
      if (!forwards && ready > 0) {
        injection.expectAllToResume(injection.now());
      }
      TimedFault.sleep(lasts.minus(TAKES_EFFECT));
    } finally {
      injection.brokers().control(0).memoryAlarm(false);
      injection.traffic().generator().resume();
    }
    if (forwards) {
      injection.expectAllToResume(injection.now());
    }
    return ready == 0
        ? FaultResult.miss("no message was left in the queue for the alarm to hold up")
        : FaultResult.hit("raised with " + ready + " messages in the queue");
  }
}

package dev.harrier.harness.fault.queue;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.subject.Subject;
import java.time.Duration;
import java.util.Optional;

/**
 * Deletes the work queue once it is empty, and puts it back after a time. The load pauses
 * meanwhile, so that the subject is never charged with a message that the harness destroyed.
 */
record DeleteQueue(Duration lasts) implements StackFault {
  @Override
  public String target() {
    return "the work queue";
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    try {
      if (!injection.traffic().generator().pause(injection.aimWithin())
          || !injection.brokers().awaitEmpty(injection.aimWithin())) {
        return FaultResult.miss("the queue did not empty");
      }
      int consumers = injection.brokers().workQueue().consumers();
      injection.record(new Event.QueueAway(injection.number()));
      Runnable restore = injection.brokers().rememberTopology();
      injection.brokers().sandbox().deleteQueue(injection.brokers().topology().queue());
      injection.landed(injection.now());
      TimedFault.sleep(lasts);
      restore.run();
      injection.expectAllToResume(injection.now());
      return consumers == 0
          ? FaultResult.miss("the queue had no consumer")
          : FaultResult.hit(
              "deleted under " + consumers + " consumers for " + Durations.format(lasts));
    } finally {
      injection.traffic().generator().resume();
    }
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.lacksPublishedLoad();
  }
}

package dev.harrier.harness.fault;

import dev.harrier.harness.input.Durations;
import dev.harrier.harness.ledger.Event;
import java.time.Duration;

/**
 * Deletes the work queue once it is empty, and puts it back after a time. The load rests meanwhile,
 * so that the subject is never charged with a message that the harness destroyed.
 */
record DeleteQueue(Duration lasts) implements StackFault {
  @Override
  public String target() {
    return "the work queue";
  }

  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    try {
      if (!stage.load().rest(attempt.aimWithin()) || !stage.awaitEmpty(attempt.aimWithin())) {
        return Mark.miss("the queue did not empty");
      }
      int consumers = stage.workQueue().consumers();
      attempt.record(new Event.QueueAway(attempt.number()));
      Runnable restore = stage.rememberTopology();
      stage.sandbox().deleteQueue(stage.topology().queue());
      attempt.record(new Event.FaultLanded(attempt.number(), attempt.now()));
      Spell.sleep(lasts);
      restore.run();
      attempt.expectAllToResume(attempt.now());
      return consumers == 0
          ? Mark.miss("the queue had no consumer")
          : Mark.hit("deleted under " + consumers + " consumers for " + Durations.format(lasts));
    } finally {
      stage.load().goOn();
    }
  }
}

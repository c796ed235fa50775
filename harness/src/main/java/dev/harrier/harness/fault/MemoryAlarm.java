package dev.harrier.harness.fault;

import dev.harrier.harness.ledger.Event;
import java.time.Duration;

/**
 * Raises the broker's memory alarm for a time, which blocks each connection that publishes. The
 * load rests meanwhile. Only consumers can free memory, so they must go on through their backlog; a
 * subject whose work is to publish must resume once the alarm is over.
 */
record MemoryAlarm(Duration lasts) implements BrokerFault {
  /** A blocked consumer still gets the deliveries that its earlier acks had earned. */
  private static final Duration TAKES_HOLD = Duration.ofSeconds(1);

  MemoryAlarm {
    if (lasts.compareTo(TAKES_HOLD) <= 0) {
      throw new IllegalArgumentException("lasts must be over 1s, or the alarm does not take hold.");
    }
  }

  @Override
  public String target() {
    return "the broker";
  }

  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    boolean forwards = stage.subject().forwards();
    long ready;
    try {
      stage.load().rest(attempt.aimWithin());
      stage.broker().memoryAlarm(true);
      attempt.record(new Event.FaultLanded(attempt.number(), attempt.now()));
      Spell.sleep(TAKES_HOLD);
      ready = stage.workQueue().ready();
      if (!forwards && ready > 0) {
        attempt.expectAllToResume(attempt.now());
      }
      Spell.sleep(lasts.minus(TAKES_HOLD));
    } finally {
      stage.broker().memoryAlarm(false);
      stage.load().goOn();
    }
    if (forwards) {
      attempt.expectAllToResume(attempt.now());
    }
    return ready == 0
        ? Mark.miss("no message was left in the queue for the alarm to hold up")
        : Mark.hit("raised with " + ready + " messages in the queue");
  }
}

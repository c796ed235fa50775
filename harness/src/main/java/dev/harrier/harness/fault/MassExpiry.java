package dev.harrier.harness.fault;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.topology.QueueSettings;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Fills the work queue with messages that all expire when the queue's TTL has passed, and waits
 * until they have. The steady load rests meanwhile: only a queue's head can expire.
 */
record MassExpiry(int messages) implements StackFault {
  private static final Duration EXPIRY = Duration.ofMinutes(2);

  MassExpiry {
    if (messages < 1 || messages > Load.MAX_MESSAGES) {
      throw new IllegalArgumentException("messages must be from 1 to 100 million.");
    }
  }

  @Override
  public String target() {
    return "the work queue";
  }

  @Override
  public void checkAgainst(int brokerNodes, QueueSettings queue) {
    if (queue.ttl() == null) {
      throw new IllegalArgumentException("mass-expiry needs a TTL, as in queue: {ttl: 15s}.");
    }
  }

  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    Duration ttl = Objects.requireNonNull(stage.queue().ttl());
    long expires = attempt.now() + ttl.toNanos() / 1000;
    stage.load().pause(true);
    try {
      long before = stage.publisher().confirmed();
      stage.load().publishExpiring(messages, expires);
      stage.publisher().awaitAnswers(ttl);
      long confirmed = stage.publisher().confirmed() - before;
      long spareMicros = expires - attempt.now();
      TimeUnit.MICROSECONDS.sleep(spareMicros + stage.sandbox().countLag().toNanos() / 1000);
      attempt.record(new Event.FaultLanded(attempt.number(), expires));
      boolean attended = stage.workQueue().consumers() > 0;
      boolean expired = Poll.until(() -> stage.workQueue().ready() == 0, EXPIRY);
      if (spareMicros < 0) {
        return Mark.miss("publishing took longer than the TTL, so raise queue.ttl");
      }
      if (confirmed < messages || attended || !expired) {
        return Mark.miss(
            attended
                ? "the queue had consumers"
                : expired
                    ? "only " + confirmed + " were confirmed"
                    : "the messages did not expire");
      }
      return Mark.hit(messages + " messages expired together with no consumer");
    } finally {
      stage.load().pause(false);
    }
  }
}

package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.load.Parcel;
import dev.harrier.harness.process.Poll;
import java.time.Duration;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * Fills the work queue with messages that all expire when the queue's TTL has passed, and waits
 * until they have. The steady load rests meanwhile: only a queue's head can expire.
 *
 * @param crash kills the queue's node while they are being dead-lettered, and starts it again
 */
record MassExpiry(int messages, @Default("false") boolean crash) implements StackFault {
  private static final Duration EXPIRY = Duration.ofMinutes(2);

  MassExpiry {
    Send.checkCount(messages);
  }

  @Override
  public String target() {
    return "the work queue";
  }

  @Override
  public boolean needsBroker() {
    return crash;
  }

  @Override
  public void checkAgainst(Setting setting) {
    if (setting.queue().ttl() == null) {
      throw new IllegalArgumentException("mass-expiry needs a TTL, as in queue: {ttl: 15s}.");
    }
  }

  @Override
  public Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    Duration ttl = Objects.requireNonNull(stage.queue().ttl());
    try {
      stage.load().rest(attempt.aimWithin());
      long expires = attempt.now() + ttl.toNanos() / 1000;
      Parcel parcel = new Parcel(Kind.OK, stage.load().sizeBytes(), 0, 1, OptionalLong.of(expires));
      int confirmed = stage.publisher().publishAll(messages, parcel, ttl);
      if (attempt.now() > expires) {
        return Mark.miss("publishing took longer than the TTL, so raise queue.ttl");
      }
      if (confirmed < messages) {
        return Mark.miss("only " + confirmed + " were confirmed");
      }
      Mark crashed = crash ? new ExpiryCrash(stage).strike(expires, messages) : Mark.hit("");
      TimeUnit.MICROSECONDS.sleep(
          expires - attempt.now() + stage.sandbox().countLag().toNanos() / 1000);
      attempt.record(new Event.FaultLanded(attempt.number(), expires));
      if (stage.workQueue().consumers() > 0) {
        return Mark.miss("the queue had consumers");
      }
      if (!Poll.until(() -> stage.workQueue().ready() == 0, EXPIRY)) {
        return Mark.miss("the messages did not expire");
      }
      return new Mark(
          crashed.hit(),
          messages + " messages expired together with no consumer" + crashed.evidence());
    } finally {
      stage.load().goOn();
    }
  }
}

package dev.harrier.harness.fault.queue;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.ScenarioSetup;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.load.PublishRequest;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.subject.Subject;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * Fills the work queue with messages that all expire when the queue's TTL has passed, and waits
 * until they have. The steady load pauses meanwhile: only a queue's head can expire.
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
  public void checkAgainst(ScenarioSetup setup) {
    if (setup.queue().ttl() == null) {
      throw new IllegalArgumentException("mass-expiry needs a TTL, as in queue: {ttl: 15s}.");
    }
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    Duration ttl = Objects.requireNonNull(injection.brokers().topology().settings().ttl());
    try {
      injection.traffic().generator().pause(injection.aimWithin());
      long expires = injection.now() + ttl.toNanos() / 1000;
      int size = injection.traffic().generator().sizeBytes();
      var request = new PublishRequest(MessageKind.OK, size, 0, 1, OptionalLong.of(expires));
      int confirmed = injection.traffic().publisher().publishAll(messages, request, ttl);
      if (injection.now() > expires) {
        return FaultResult.miss("publishing took longer than the TTL, so raise queue.ttl");
      }
      if (confirmed < messages) {
        return FaultResult.miss("only " + confirmed + " were confirmed");
      }
      FaultResult crashed =
          crash
              ? new ExpiryCrash(injection.brokers(), injection::now).inject(expires, messages)
              : FaultResult.hit("");
      TimeUnit.MICROSECONDS.sleep(
          expires - injection.now() + injection.brokers().sandbox().countLag().toNanos() / 1000);
      injection.landed(expires);
      if (injection.brokers().workQueue().consumers() > 0) {
        return FaultResult.miss("the queue had consumers");
      }
      if (!Poll.until(() -> injection.brokers().workQueue().ready() == 0, EXPIRY)) {
        return FaultResult.miss("the messages did not expire");
      }
      return new FaultResult(
          crashed.hit(),
          messages + " messages expired together with no consumer" + crashed.evidence());
    } finally {
      injection.traffic().generator().resume();
    }
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.lacksPublishedLoad();
  }
}

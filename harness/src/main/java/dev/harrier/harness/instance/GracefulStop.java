package dev.harrier.harness.instance;

import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.subject.StopSettings;
import dev.harrier.harness.wire.amqp.BrokerLink;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * Gives a process that was sent its stop signal, and everything that it started, the whole of the
 * grace period.
 */
record GracefulStop(
    Workload.Execution execution,
    BrokerLink broker,
    StopSettings stop,
    Recorder recorder,
    long askedMicros) {
  /** A service that has had the signal lets go of its subscription within this time. */
  private static final Duration UNSUBSCRIBES = Duration.ofMillis(250);

  /** How long descendants get to finish by themselves: a second signal could cut a flush short. */
  private static final Duration FINISHES = Duration.ofSeconds(5);

  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  /** How long the stop took, or empty if something outlived the grace period. */
  OptionalLong await() throws InterruptedException {
    if (!execution.awaitExit(graceLeft())) {
      return OptionalLong.empty();
    }
    long exitedMicros = elapsedMicros();
    if (!execution.findDescendants()) {
      return OptionalLong.of(exitedMicros);
    }
    // A wrapper script may die at once and leave the service running, or leave a helper behind.
    Duration unprompted =
        Poll.until(() -> !broker.subscribed(), UNSUBSCRIBES)
            ? Collections.min(List.of(FINISHES, graceLeft().dividedBy(2)))
            : Duration.ZERO;
    if (allGoneWithin(unprompted)) {
      return OptionalLong.of(elapsedMicros());
    }
    long waitedMicros = elapsedMicros() - exitedMicros; // The harness's time, not the subject's.
    execution.signalAll(stop.signal().toSignal());
    return allGoneWithin(graceLeft().plusNanos(waitedMicros * 1000))
        ? OptionalLong.of(elapsedMicros() - waitedMicros)
        : OptionalLong.empty();
  }

  long elapsedMicros() {
    return recorder.nowMicros() - askedMicros;
  }

  private boolean allGoneWithin(Duration limit) throws InterruptedException {
    return Poll.until(() -> !execution.findDescendants(), limit, POLL_INTERVAL);
  }

  private Duration graceLeft() {
    return stop.grace().minusNanos(elapsedMicros() * 1000);
  }
}

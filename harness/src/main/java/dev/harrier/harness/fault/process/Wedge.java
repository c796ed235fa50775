package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the target's handlers block, while its process and connection live on.
 *
 * @param replacement a stopped instance that must take over. It starts when something creates the
 *     spare file. Without one, the target itself must resume.
 */
record Wedge(@Nullable String replacement) implements InstanceFault {
  /** Completing nothing for this long, while holding messages, shows that the handlers block. */
  private static final Duration IDLE_PROOF = Duration.ofSeconds(1);

  @Override
  public List<String> instancesNamed() {
    return Stream.ofNullable(replacement).toList();
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.lacks("wedge.file");
  }

  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {

    Instance next = replacement == null ? target : injection.instances().named(replacement);
    if (replacement != null && next.running()) {
      return FaultResult.miss("its replacement, " + next.name() + ", was running already");
    }
    Path file = injection.tools().wedgeFile(target.name());
    long since;
    Optional<InFlightSnapshot> inFlight;
    try {
      Files.deleteIfExists(injection.tools().spareFile());
      Files.write(file, new byte[0]);
      since = injection.now();
      target.broker().whenInFlight(() -> {}, injection.aimWithin());
      Thread.sleep(IDLE_PROOF.plus(injection.terms().work().multipliedBy(2)).toMillis());
      inFlight = target.broker().whenInFlight(() -> {}, IDLE_PROOF);
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (inFlight.isEmpty() || target.broker().seen().completedSince(since)) {
      return inFlight.isEmpty()
          ? FaultResult.NOTHING_IN_FLIGHT
          : FaultResult.miss("the target went on working");
    }
    injection.landed(new InFlightSnapshot(since, inFlight.get().held()));
    injection.expectResume(next, since);
    Duration left = injection.terms().patience().minusNanos((injection.now() - since) * 1000);
    if (replacement != null
        && Poll.until(() -> Files.exists(injection.tools().spareFile()), left)) {
      next.start();
      next.awaitSubscribed()
          .ifPresent(why -> injection.record(new Event.Doubt(Event.Scope.COVERAGE, why)));
      return FaultResult.hit("replaced by " + next.name() + " after it wedged", inFlight.get());
    }
    return FaultResult.hit("wedged", inFlight.get());
  }
}

package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.wire.Caught;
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
  /** Finishing nothing for this long, with work in hand, shows that the wedge took. */
  private static final Duration PROOF = Duration.ofSeconds(1);

  @Override
  public List<String> instancesNamed() {
    return Stream.ofNullable(replacement).toList();
  }

  @Override
  public Optional<String> missingFrom(Subject subject) {
    return subject.lacks("wedge.file");
  }

  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Stage stage = attempt.stage();
    Instance heir = replacement == null ? target : stage.instances().named(replacement);
    if (replacement != null && heir.running()) {
      return Mark.miss("its replacement, " + heir.name() + ", was running already");
    }
    Path file = stage.tools().wedgeFile(target.name());
    long since;
    Optional<Caught> caught;
    try {
      Files.deleteIfExists(stage.tools().spareFile());
      Files.write(file, new byte[0]);
      since = attempt.now();
      target.broker().whenInFlight(() -> {}, attempt.aimWithin());
      Thread.sleep(PROOF.plus(stage.work().multipliedBy(2)).toMillis());
      caught = target.broker().whenInFlight(() -> {}, PROOF);
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (caught.isEmpty() || target.broker().completedSince(since)) {
      return caught.isEmpty() ? Mark.NOTHING_IN_FLIGHT : Mark.miss("the target went on working");
    }
    attempt.record(new Event.FaultLanded(attempt.number(), since));
    attempt.record(new Event.Held(attempt.number(), caught.get().held(), since));
    attempt.expectResume(heir, since);
    Duration left = stage.patience().minusNanos((attempt.now() - since) * 1000);
    if (replacement != null && Poll.until(() -> Files.exists(stage.tools().spareFile()), left)) {
      heir.start();
      heir.awaitSubscribed()
          .ifPresent(why -> attempt.record(new Event.Doubt(Event.Scope.COVERAGE, why)));
      return Mark.hit("replaced by " + heir.name() + " after it wedged", caught.get());
    }
    return Mark.hit("wedged", caught.get());
  }
}

package dev.harrier.harness.fault;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.subject.EffectSpec;
import dev.harrier.harness.subject.Subject;
import java.time.Duration;
import java.util.Optional;

/** A fault that keeps what the subject publishes out of its output queue for a time. */
sealed interface OutputFault extends StackFault permits FillOutput, UnbindOutput {
  Duration lasts();

  /** What the queue must have taken in before {@link #block}. Messages flow between the two. */
  default void prepare(Stage stage, EffectSpec.Queue output) {}

  /** Blocks the way, and returns what frees it; or nothing, where that cannot be done safely. */
  Optional<Runnable> block(Stage stage, EffectSpec.Queue output);

  @Override
  default String target() {
    return "the output queue";
  }

  @Override
  default Optional<String> missingFrom(Subject subject) {
    return subject.lacksOutputQueue();
  }

  @Override
  default Mark strike(Stage stage, Attempt attempt) throws InterruptedException {
    EffectSpec.Queue output = (EffectSpec.Queue) stage.subject().effects();
    prepare(stage, output);
    if (!stage.awaitTraffic(attempt.aimWithin())) {
      return Mark.NOTHING_FLOWING;
    }
    Optional<Runnable> free = block(stage, output);
    if (free.isEmpty()) {
      return Mark.miss("the queue is declared to drop its oldest messages when it is full");
    }
    attempt.record(new Event.FaultLanded(attempt.number(), attempt.now()));
    long before = stage.instances().publishes();
    Spell.sleep(lasts());
    long met = stage.instances().publishes() - before;
    free.get().run();
    attempt.expectAllToResume(attempt.now());
    return met == 0 ? Mark.NOTHING_PUBLISHED : Mark.hit("publishes that met it: " + met);
  }
}

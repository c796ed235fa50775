package dev.harrier.harness.fault.queue;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Brokers;
import java.time.Duration;
import java.util.Optional;

/** A fault that keeps what the subject publishes out of its output queue for a time. */
interface OutputFault extends StackFault {
  Duration lasts();

  /** A change that must reach the queue before {@link #block}. Messages flow between the two. */
  default void prepare(Brokers brokers, EffectSpec.OutputQueue output) {}

  /** Blocks the way, and returns what frees it; or nothing, where that cannot be done safely. */
  Optional<Runnable> block(Brokers brokers, EffectSpec.OutputQueue output);

  @Override
  default String target() {
    return "the output queue";
  }

  @Override
  default Optional<String> missingFrom(Subject subject) {
    return subject.lacksOutputQueue();
  }

  @Override
  default FaultResult inject(Injection injection) throws InterruptedException {
    EffectSpec.OutputQueue output =
        injection.instances().subject().effects().outputQueue().orElseThrow();
    prepare(injection.brokers(), output);
    if (!injection.awaitTraffic()) {
      return FaultResult.NOTHING_FLOWING;
    }
    Optional<Runnable> free = block(injection.brokers(), output);
    if (free.isEmpty()) {
      return FaultResult.miss("the queue is declared to drop its oldest messages when it is full");
    }
    injection.landed(injection.now());
    long before = injection.instances().publishes();
    TimedFault.sleep(lasts());
    long publishes = injection.instances().publishes() - before;
    free.get().run();
    injection.expectAllToResume(injection.now());
    return publishes == 0
        ? FaultResult.NOTHING_PUBLISHED
        : FaultResult.hit("publishes that met it: " + publishes);
  }
}

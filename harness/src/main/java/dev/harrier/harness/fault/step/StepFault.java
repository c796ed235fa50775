package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.subject.Subject;
import dev.harrier.reports.summary.Steps;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One fault at one step, under a scenario's own load. */
interface StepFault extends StackFault {

  StepTarget aim();

  Steps.Fault fault();

  /** How long an overtaken request is held at the most. No other fault uses it. */
  default Duration overtakeFor() {
    return Duration.ZERO;
  }

  @Override
  default String target() {
    return aim().isAny() ? "any step" : aim().step();
  }

  @Override
  default boolean needsSteps() {
    return true;
  }

  @Override
  default Optional<String> missingFrom(Subject subject) {
    if (fault() == Steps.Fault.OVERTAKEN && subject.http().isPresent() && aim().isAny()) {
      return subject.lacksPublishedLoad();
    }
    boolean refusal = fault() == Steps.Fault.ERROR_BEFORE || fault() == Steps.Fault.ERROR_AFTER;
    boolean publishes =
        subject.forwards()
            || subject.hasHops()
            || subject.offers(MessageKind.POISON)
            || subject.offers(MessageKind.FLAKY);
    return refusal && aim().isAny() && !publishes ? subject.lacks("effects.url") : Optional.empty();
  }

  @Override
  default FaultResult inject(Injection injection) throws InterruptedException {
    try (Activity activity = Activity.of(injection, injection.services());
        StepAim aim = new StepAim(injection, activity, fault(), selector(injection.traffic()))) {
      StepAim.Landing landing = aim.await(() -> false, injection.aimWithin()).orElse(null);
      if (landing == null) {
        return FaultResult.miss(aim.whyMissed());
      }
      injection.landed(landing.inFlight());
      FaultResult result =
          new StepInjector(injection, activity, overtakeFor())
              .finish(fault(), landing, StepTiming.UNTRACED);
      if (StepInjector.endsProcess(fault())) {
        injection.replace(landing.instance(), landing.inFlight().atMicros());
      } else {
        injection.expectResume(landing.instance(), injection.now());
      }
      return result;
    }
  }

  private StepAim.Selector selector(Traffic traffic) {
    OccurrenceCounter counter = new OccurrenceCounter(aim().occurrence());
    return (exchange, ids) -> {
      List<Integer> wanted =
          ids.stream()
              .filter(id -> !aim().redelivered() || traffic.progress().wasRedelivered(id))
              .filter(id -> aim().queue() == null || aim().queue().equals(traffic.queueOf(id)))
              .toList();
      return !wanted.isEmpty()
          && aim().matches(exchange.signature(), !exchange.ids().isEmpty())
          && counter.reached(aim().isAny() ? Stream.of(0) : wanted.stream());
    };
  }
}

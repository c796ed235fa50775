package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.load.Generator;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.subject.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Traces the handler, and tries each fault at each of its steps. It sends its own messages, and the
 * scenario's load waits meanwhile.
 *
 * @param overtakeFor how long a request is held while another instance keeps trying
 */
record EveryStep(@Default("12s") Duration overtakeFor) implements StackFault {
  @Override
  public String target() {
    return "the handler";
  }

  @Override
  public boolean needsSteps() {
    return true;
  }

  @Override
  public FaultResult inject(Injection injection) throws InterruptedException {
    Generator load = injection.traffic().generator();
    load.pause(injection.aimWithin());
    try (Resources listeners = new Resources()) {
      listeners.add(new StepLog(injection.relay()));
      var ready = new ReadyInstances(injection);
      try {
        return survey(injection, ready, listeners);
      } catch (CaseRunner.Abandoned e) {
        return FaultResult.miss(e.getMessage() + ", so the remaining cases were not tried");
      } finally {
        ready.await(Integer.MAX_VALUE);
      }
    } finally {
      load.resume();
    }
  }

  /** Failing messages come last, since their retries may go on for long beside the later cases. */
  private FaultResult survey(Injection injection, ReadyInstances ready, Resources listeners)
      throws InterruptedException, CaseRunner.Abandoned {
    List<StepSurvey> surveys = new ArrayList<>();
    List<Service> unreached = new ArrayList<>(injection.services());
    AtomicInteger lastStep = new AtomicInteger();
    for (Handler handler : Handler.allOf(injection.instances().subject(), injection.services())) {
      Activity activity = listeners.add(Activity.of(injection, List.of(handler.service())));
      var survey =
          new StepSurvey(
              new CaseMessages(injection, activity, ready, handler), overtakeFor, lastStep);
      if (survey.runHealthy()) {
        surveys.add(survey);
        unreached.remove(handler.service());
      }
    }
    if (!unreached.isEmpty()) {
      throw new CaseRunner.Abandoned("no message came to " + unreached.get(0).name());
    }
    for (StepSurvey survey : surveys) {
      survey.runFailing();
    }
    List<String> missed = surveys.stream().flatMap(each -> each.missed().stream()).toList();
    return missed.isEmpty()
        ? FaultResult.hit("every case hit")
        : FaultResult.miss(String.join(", ", missed) + " missed in every try");
  }
}

package dev.harrier.harness.fault.step;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.load.Generator;
import dev.harrier.harness.stack.Resources;
import java.time.Duration;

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
    try (Activity activity = new Activity(injection.relay());
        Resources listeners = new Resources()) {
      listeners.add(new StepLog(injection.relay()));
      var messages = new CaseMessages(injection, activity, new ReadyInstances(injection));
      FaultResult result = new StepSurvey(messages, overtakeFor).run();
      messages.ready().await(Integer.MAX_VALUE);
      return result;
    } finally {
      load.resume();
    }
  }
}

package dev.harrier.harness.scenario;

import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.QueueSettings;
import java.util.Optional;

/** Something without which a scenario would prove nothing, and which none of its faults implies. */
public enum Need {
  WORK_TIME,
  RETRY_DELAY,
  OUTPUT_QUEUE,
  QUORUM_QUEUE;

  /** What is lacking, as a sentence. */
  Optional<String> missingFrom(Subject subject, QueueSettings queue) {
    String lack =
        switch (this) {
          case WORK_TIME ->
              subject.uses("work.millis") ? null : "The subject does not take ${work.millis}.";
          case RETRY_DELAY ->
              subject.uses(Subject.RETRY_DELAY)
                  ? null
                  : "The subject does not take ${" + Subject.RETRY_DELAY + "}.";
          case OUTPUT_QUEUE ->
              subject.forwards() ? null : "The subject's effects are not in an output queue.";
          case QUORUM_QUEUE ->
              queue.type() == QueueSettings.Type.QUORUM
                  ? null
                  : "Only a quorum queue can come through this scenario.";
        };
    return Optional.ofNullable(lack);
  }
}

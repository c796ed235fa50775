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
    return switch (this) {
      case WORK_TIME -> subject.lacks("work.millis");
      case RETRY_DELAY -> subject.lacks(Subject.RETRY_DELAY);
      case OUTPUT_QUEUE -> subject.lacksOutputQueue();
      case QUORUM_QUEUE ->
          queue.type() == QueueSettings.Type.QUORUM
              ? Optional.empty()
              : Optional.of("Only a quorum queue can come through this scenario.");
    };
  }
}

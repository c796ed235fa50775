package dev.harrier.harness.scenario;

import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.QueueSettings;
import java.util.Optional;

/** Something without which a scenario would prove nothing, and which none of its faults implies. */
public enum Need {
  WORK_TIME,
  RETRY_DELAY,
  OUTPUT_QUEUE,
  QUORUM_QUEUE,
  PRODUCER,
  PIPELINE,
  SEVERAL_EFFECTS,
  ORDER,
  VALUES;

  /** What is lacking, as a sentence. */
  Optional<String> missingFrom(Subject subject, QueueSettings queue) {
    return switch (this) {
      case WORK_TIME -> subject.lacks("work.millis");
      case RETRY_DELAY -> subject.lacks(Subject.RETRY_DELAY);
      case OUTPUT_QUEUE -> subject.lacksOutputQueue();
      case PRODUCER -> unless(subject.http().isPresent(), "The subject takes no requests.");
      case PIPELINE -> unless(subject.services().size() > 1, "The subject has only one service.");
      case SEVERAL_EFFECTS ->
          unless(subject.effects().entries().size() > 1, "The subject has only one effect.");
      case ORDER -> unless(subject.file().order() != null, "The subject promises no order.");
      case VALUES ->
          unless(subject.effects().haveValues(), "The subject's effects are held to no values.");
      case QUORUM_QUEUE ->
          unless(
              queue.type() == QueueSettings.Type.QUORUM,
              "Only a quorum queue can come through this scenario.");
    };
  }

  private static Optional<String> unless(boolean offered, String lacking) {
    return offered ? Optional.empty() : Optional.of(lacking);
  }
}

package dev.harrier.harness.fault;

import dev.harrier.harness.input.Tagged;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.subject.Subject;
import java.util.List;
import java.util.Optional;

/** Something that goes wrong. An implementation is a record that a {@link Plugin} lists. */
@Tagged("do")
public sealed interface Fault permits InstanceFault, StackFault {
  default String kind() {
    return Yaml.nameOf(getClass());
  }

  /** What the fault needs and the subject does not offer, as a sentence. */
  default Optional<String> missingFrom(Subject subject) {
    return Optional.empty();
  }

  /** The instances that it names, beside its target. */
  default List<String> instancesNamed() {
    return List.of();
  }

  /** Throws {@link IllegalArgumentException} if the fault cannot be done in such a scenario. */
  default void checkAgainst(ScenarioSetup setup) {}

  /** Whether it needs control of the broker, which an external stack does not give. */
  default boolean needsBroker() {
    return false;
  }

  /** Whether it aims at a handler's steps, so that the relay must read and name them. */
  default boolean needsSteps() {
    return false;
  }
}

package dev.harrier.harness.fault;

import dev.harrier.harness.subject.Subject;
import java.util.Optional;

/** A fault that takes one broker node down, and starts it again after a time. */
sealed interface NodeFault extends BrokerFault permits KillNode, RestartNode {
  Node node();

  @Override
  default String target() {
    return node().describe();
  }

  @Override
  default Optional<String> missingFrom(Subject subject) {
    return node().isSecondBroker() ? SecondBroker.missingFrom(subject) : Optional.empty();
  }

  @Override
  default void checkAgainst(Setting setting) {
    node().checkAgainst(setting.brokerNodes());
  }
}

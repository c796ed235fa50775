package dev.harrier.harness.fault.broker;

import dev.harrier.harness.fault.ScenarioSetup;
import dev.harrier.harness.subject.Subject;
import java.util.Optional;

/** A fault that takes one broker node down, and starts it again after a time. */
interface NodeFault extends BrokerFault {
  NodeChoice node();

  @Override
  default String target() {
    return node().describe();
  }

  @Override
  default Optional<String> missingFrom(Subject subject) {
    return node().isSecondBroker() ? subject.lacks(Subject.SECOND_BROKER) : Optional.empty();
  }

  @Override
  default void checkAgainst(ScenarioSetup setup) {
    node().checkAgainst(setup.brokerNodes());
  }
}

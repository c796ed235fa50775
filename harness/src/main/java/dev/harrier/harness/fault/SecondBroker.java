package dev.harrier.harness.fault;

import dev.harrier.harness.load.Publisher;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Topology;
import java.util.Optional;

/** An independent broker with the same queues, for a subject that consumes from two. */
public record SecondBroker(Stack stack, Topology topology, Publisher publisher) {
  static final String NAME = "the second broker";

  static Optional<String> missingFrom(Subject subject) {
    return subject.lacks(Subject.SECOND_BROKER);
  }
}

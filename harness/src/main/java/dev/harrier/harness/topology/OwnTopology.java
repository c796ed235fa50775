package dev.harrier.harness.topology;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.Binding;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.TopologySpec;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The queues and bindings that a subject or its definitions file has made. */
record OwnTopology(Subject subject, List<QueueState> queues, List<Binding> bindings) {
  /** Throws {@link InputException} if the subject file names what is not there. */
  void check() {
    Set<String> sources =
        bindings.stream().map(Binding::source).collect(Collectors.toCollection(TreeSet::new));
    for (TopologySpec spec : subject.queues()) {
      stateOf(spec);
      if (!spec.exchange().isEmpty() && !sources.contains(spec.exchange())) {
        throw mismatch("topology.exchange", Names.unknown("exchange", spec.exchange(), sources));
      }
    }
  }

  /** A sentence for each thing that the reader of the report should know. */
  List<String> notes(QueueSettings settings, Function<String, QueueRole> roles) {
    Set<String> notes = new LinkedHashSet<>();
    for (TopologySpec spec : subject.queues()) {
      String type = stateOf(spec).type();
      if (!Names.same(type, settings.type().name())) {
        notes.add(
            "The subject's own "
                + type
                + " queue was used, in place of the scenario's "
                + Names.kebab(settings.type().name())
                + " queue.");
      }
      if (settings.maxLength() != null) {
        notes.add("The length limit was applied with the queue's own overflow setting.");
      }
      for (QueueState other : queues) {
        if (isBound(spec.exchange(), other)
            && other.consumers() == 0
            && !subject.workQueues().contains(other.name())
            && roles.apply(other.name()) == QueueRole.WORK) {
          notes.add(
              "Nothing consumes "
                  + other.name()
                  + ", which is also bound to "
                  + spec.exchange()
                  + ". If it is another service's, list it under topology.output-queues.");
        }
      }
    }
    return List.copyOf(notes);
  }

  private boolean isBound(String exchange, QueueState queue) {
    return bindings.stream()
        .anyMatch(
            each -> each.source().equals(exchange) && each.destination().equals(queue.name()));
  }

  private QueueState stateOf(TopologySpec spec) {
    return queues.stream()
        .filter(queue -> queue.name().equals(spec.queue()))
        .findFirst()
        .orElseThrow(
            () ->
                mismatch(
                    "topology.queue",
                    Names.unknown(
                        "queue", spec.queue(), queues.stream().map(QueueState::name).toList())));
  }

  private InputException mismatch(String key, String problem) {
    return new InputException(
        subject.name() + ": " + key + " does not match what the broker holds: " + problem);
  }
}

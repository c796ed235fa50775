package dev.harrier.harness.sample;

import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.Binding;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.Input;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.TopologySpec;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Works out where the producer's messages go. What the subject file states always wins.
 *
 * @param sandbox the one in which the producer ran, which holds what it declared
 */
record Routes(Subject subject, Input input, Sandbox sandbox) {
  /** Tells the work from other messages that name the id, such as a monitoring event. */
  Sample workAmong(List<Sample> published) throws UnusableSample {
    List<Sample> work =
        published.size() == 1 ? published : published.stream().filter(this::isWork).toList();
    if (work.size() != 1) {
      throw new UnusableSample(
          ("the producer published %d messages with the id: to %s. Have it publish one, or name the"
                  + " service's own with topology.queue, or topology.exchange and routing-key.")
              .formatted(
                  published.size(),
                  published.stream()
                      .map(Sample::route)
                      .distinct()
                      .limit(5)
                      .collect(Collectors.joining(", and to "))));
    }
    return work.get(0);
  }

  private boolean isWork(Sample sample) {
    if (input.states("exchange")) {
      return sample.exchange().equals(stated().exchange())
          && (stated().routingKey() == null || sample.routingKey().equals(stated().routingKey()));
    }
    List<String> queues = queuesOf(sample);
    return namesQueue() ? queues.contains(stated().queue()) : !queues.isEmpty();
  }

  /** The subject's topology, completed by the route that all the samples took. */
  TopologySpec topologyOf(List<Sample> samples) throws UnusableSample {
    Sample first = samples.get(0);
    String exchange = input.states("exchange") ? stated().exchange() : first.exchange();
    for (Sample other : samples) {
      if (stated().routingKey() == null && !other.route().equals(first.route())) {
        throw new UnusableSample(
            ("one message went to %s, and another to %s. A run has one route: give it as"
                    + " topology.exchange and routing-key.")
                .formatted(first.route(), other.route()));
      }
    }
    String key = Objects.requireNonNullElse(stated().routingKey(), first.routingKey());
    List<String> reached = queuesOf(first);
    String queue = namesQueue() || reached.size() != 1 ? stated().queue() : reached.get(0);
    if (exchange.isEmpty() && input.states("exchange")) {
      key = queue;
    } else if (exchange.isEmpty() && !key.equals(queue)) {
      throw new UnusableSample(
          "the producer publishes to %s, but the work queue is %s. Set topology.queue."
              .formatted(first.route(), Names.quote(queue)));
    }
    // Code that declares its queue is shared by both sides, and would clash with Harrier's queue.
    boolean declaresItsOwn =
        !input.states("declared-by")
            && !input.states("dead-letter")
            && !subject.uses("queue")
            && stated().definitions() == null
            && sandbox.queues().stream().anyMatch(each -> each.name().equals(queue));
    try {
      return stated()
          .with(
              declaresItsOwn ? TopologySpec.Declarer.SERVICE : stated().declaredBy(),
              queue,
              exchange,
              key);
    } catch (IllegalArgumentException e) {
      throw new UnusableSample(
          "the producer publishes to " + first.route() + ", but " + e.getMessage());
    }
  }

  /** A binding with the very key is the best sign. A topic or fanout binding may have another. */
  private List<String> queuesOf(Sample sample) {
    if (sample.exchange().isEmpty()) {
      return List.of(sample.routingKey());
    }
    List<Binding> bound =
        sandbox.bindings().stream()
            .filter(each -> each.toQueue() && each.source().equals(sample.exchange()))
            .toList();
    List<Binding> exact =
        bound.stream().filter(each -> each.routingKey().equals(sample.routingKey())).toList();
    return (exact.isEmpty() ? bound : exact).stream().map(Binding::destination).distinct().toList();
  }

  private boolean namesQueue() {
    return input.states("queue") || subject.uses("queue");
  }

  private TopologySpec stated() {
    return input.topology();
  }
}

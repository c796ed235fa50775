package dev.harrier.harness.topology;

import dev.harrier.harness.stack.Binding;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.subject.Template;
import dev.harrier.harness.subject.TopologySpec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives each queue its role: by the subject file, or else by what the broker shows. */
final class Roles {
  private final List<TopologySpec> work;
  private final Map<String, QueueRole> named = new HashMap<>();
  private final Map<Pattern, QueueRole> globs = new LinkedHashMap<>();
  private final Map<String, QueueRole> observed = new HashMap<>();
  private final Set<String> consumed = new HashSet<>();

  /** The lists are those of the file, which each work queue fills with its own name. */
  Roles(TopologySpec lists, List<TopologySpec> work) {
    this.work = work;
    // Where globs overlap, the role that keeps the run waiting wins.
    add(lists.delayQueues(), QueueRole.DELAY);
    add(lists.parkingQueues(), QueueRole.PARKING);
    add(lists.outputQueues(), QueueRole.OUTPUT);
  }

  private void add(List<Template> patterns, QueueRole role) {
    patterns.forEach(glob -> globs.put(compile(glob), role));
  }

  void name(String queue, QueueRole role) {
    named.putIfAbsent(queue, role);
  }

  /** Empty for a queue that is neither listed nor yet observed. */
  Optional<QueueRole> of(String queue) {
    return Optional.ofNullable(named.get(queue))
        .or(
            () ->
                globs.entrySet().stream()
                    .filter(glob -> glob.getKey().matcher(queue).matches())
                    .map(Map.Entry::getValue)
                    .findFirst())
        .or(() -> Optional.ofNullable(observed.get(queue)));
  }

  /**
   * An unlisted queue that nothing consumes is a delay queue if it has a dead-letter route, and
   * else a parking queue if the work queue dead-letters to it. A stream, and a queue that goes with
   * its consumer, keep no work. In doubt it is a work queue, where a message that is left fails the
   * run.
   */
  void observe(List<QueueState> queues, List<Binding> bindings) {
    Set<String> targets = new HashSet<>();
    for (TopologySpec spec : work) {
      queues.stream()
          .filter(queue -> queue.name().equals(spec.queue()))
          .forEach(queue -> targets.addAll(deadLetterTargets(spec, queue, bindings)));
    }
    for (QueueState queue : queues) {
      if (queue.consumers() > 0) {
        consumed.add(queue.name());
      }
      boolean target =
          targets.contains(queue.name()) || observed.get(queue.name()) == QueueRole.PARKING;
      observed.put(queue.name(), infer(queue, target));
    }
  }

  private QueueRole infer(QueueState queue, boolean deadLetterTarget) {
    boolean unconsumed = !consumed.contains(queue.name());
    if (unconsumed && queue.deadLetterExchange().isPresent()) {
      return QueueRole.DELAY;
    }
    if (queue.temporary() || queue.isStream()) {
      return QueueRole.OUTPUT;
    }
    return unconsumed && deadLetterTarget ? QueueRole.PARKING : QueueRole.WORK;
  }

  private static Set<String> deadLetterTargets(
      TopologySpec spec, QueueState work, List<Binding> bindings) {
    if (work.deadLetterExchange().isEmpty()) {
      return Set.of();
    }
    String exchange = work.deadLetterExchange().get();
    Optional<String> key = work.deadLetterRoutingKey();
    if (exchange.isEmpty()) {
      return key.map(Set::of).orElse(Set.of());
    }
    // An exchange that also feeds the work queue carries live messages: only the key tells them
    // apart.
    List<Binding> routes =
        bindings.stream()
            .filter(binding -> binding.source().equals(exchange) && binding.toQueue())
            .toList();
    boolean shared =
        exchange.equals(spec.exchange())
            || routes.stream().anyMatch(route -> route.destination().equals(work.name()));
    return routes.stream()
        .filter(route -> !shared || key.equals(Optional.of(route.routingKey())))
        .map(Binding::destination)
        .collect(Collectors.toSet());
  }

  private Pattern compile(Template glob) {
    // A queue's own name is literal text, even if it holds a star.
    String anyWorkQueue =
        work.stream()
            .map(spec -> Pattern.quote(spec.queue()))
            .collect(Collectors.joining("|", "(?:", ")"));
    return Pattern.compile(
        Arrays.stream(glob.render(name -> "\0").split("\\*", -1))
            .map(
                part ->
                    Arrays.stream(part.split("\0", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(anyWorkQueue)))
            .collect(Collectors.joining(".*")));
  }
}

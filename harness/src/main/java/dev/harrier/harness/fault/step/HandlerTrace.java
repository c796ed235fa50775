package dev.harrier.harness.fault.step;

import dev.harrier.harness.wire.Exchange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tells a handler's steps from the rest of a service's traffic, in a record of several messages. It
 * reads no clock and does no I/O.
 *
 * @param steps in the order in which they are taken
 * @param occasional the labels that named a message, and came too seldom to be aimed at
 */
record HandlerTrace(List<TracedStep> steps, Set<String> occasional) {
  /** An exchange that names no message must come with nearly every message, or it may be chance. */
  private static final int FEWEST_WITHOUT_ID = 3;

  private static final int FEWEST_WITH_ID = 2;

  /** {@code afterSettlement} is about the message that its instance was working on. */
  record Seen(
      String instance,
      int connection,
      Exchange.Signature signature,
      Set<Integer> ids,
      boolean afterSettlement) {}

  /** The entries of the record during which one message was the only one, and who was given it. */
  record Window(int id, Set<String> receivers, int from, int to) {}

  private record Key(Exchange.Signature signature, boolean withId, int occurrence) {}

  private record Sighting(int position, boolean afterSettlement) {}

  /** The idle exchanges are those that also come when there is no message. */
  static HandlerTrace of(List<Seen> log, List<Window> windows, Set<Exchange.Signature> idle) {
    Map<Exchange.Signature, Long> messagesWith =
        windows.stream()
            .flatMap(
                window ->
                    exchangesOf(window, log, Set.of()).stream().map(Seen::signature).distinct())
            .collect(Collectors.groupingBy(signature -> signature, Collectors.counting()));
    Set<Exchange.Signature> recurring = new HashSet<>(idle);
    messagesWith.keySet().stream()
        .filter(signature -> messagesWith.getOrDefault(signature, 0L) >= FEWEST_WITH_ID)
        .forEach(recurring::add);
    StableSignatures signatures = new StableSignatures(recurring);
    Map<Key, List<Sighting>> sightings = new LinkedHashMap<>();
    for (Window window : windows) {
      Map<Key, Integer> counts = new HashMap<>();
      List<Seen> own = exchangesOf(window, log, idle);
      for (int position = 0; position < own.size(); position++) {
        Seen seen = own.get(position);
        boolean withId = !seen.ids().isEmpty();
        Exchange.Signature signature = signatures.of(seen.signature());
        int occurrence = counts.merge(new Key(signature, withId, 0), 1, Integer::sum);
        sightings
            .computeIfAbsent(new Key(signature, withId, occurrence), key -> new ArrayList<>())
            .add(new Sighting(position, seen.afterSettlement()));
      }
    }
    Predicate<Map.Entry<Key, List<Sighting>>> regular =
        each ->
            each.getValue().size()
                >= (each.getKey().withId()
                    ? FEWEST_WITH_ID
                    : Math.max(FEWEST_WITHOUT_ID, windows.size() - 1));
    return new HandlerTrace(
        sightings.entrySet().stream()
            .filter(regular)
            .sorted(
                Comparator.comparingDouble(
                    each ->
                        each.getValue().stream()
                            .mapToInt(Sighting::position)
                            .average()
                            .orElseThrow()))
            .map(each -> step(each.getKey(), each.getValue(), windows.size(), signatures))
            .toList(),
        sightings.entrySet().stream()
            .filter(regular.negate())
            .map(Map.Entry::getKey)
            .filter(Key::withId)
            .map(key -> key.signature().label())
            .collect(Collectors.toCollection(LinkedHashSet::new)));
  }

  /** Each step of a kind that is not known yet, once, with the settlement that follows it. */
  List<TracedStep> beyond(Set<Exchange.Signature> known) {
    Set<Exchange.Signature> seen = new HashSet<>(known);
    List<TracedStep> further = new ArrayList<>();
    boolean unsettled = false;
    for (TracedStep step : steps) {
      if (seen.add(step.signature()) || (unsettled && step.settles())) {
        further.add(step);
        unsettled = !step.settles() && !step.afterSettlement();
      }
    }
    return further;
  }

  private static TracedStep step(
      Key key, List<Sighting> sightings, int messages, StableSignatures signatures) {
    long after = sightings.stream().filter(Sighting::afterSettlement).count();
    return new TracedStep(
        key.signature(),
        key.withId(),
        key.occurrence(),
        2 * after > sightings.size(),
        sightings.size() == messages,
        signatures);
  }

  /**
   * What names the message is its own, however late. So is other traffic of the instances that work
   * on it, unless that also goes on when idle and is not inside the handler's own conversation.
   */
  private static List<Seen> exchangesOf(
      Window window, List<Seen> log, Set<Exchange.Signature> idle) {
    Set<String> instances = new HashSet<>(window.receivers());
    Set<Integer> connections = new HashSet<>();
    List<Seen> own = new ArrayList<>();
    for (int at = window.from(); at < log.size(); at++) {
      Seen seen = log.get(at);
      if (seen.ids().contains(window.id())) {
        instances.add(seen.instance());
        connections.add(seen.connection());
        own.add(seen);
      } else if (seen.ids().isEmpty()
          && at < window.to()
          && instances.contains(seen.instance())
          && (!idle.contains(seen.signature())
              || (connections.contains(seen.connection()) && !seen.afterSettlement()))) {
        own.add(seen);
      }
    }
    return own;
  }
}

package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A generated run with planted flaws, and its judgement worked out in the most obvious way. */
final class Model {
  private static final List<String> KEYS =
      List.of(
          "lost",
          "duplicated",
          "unexpected",
          "unroutable",
          "remaining",
          "leftover",
          "parked",
          "expired");

  /** An attempt that got no answer is an empty one. */
  private record Message(
      int id,
      MessageKind kind,
      List<Optional<Answer>> attempts,
      int deliveries,
      boolean acked,
      int effects,
      List<Place> places) {
    boolean confirmed() {
      return attempts.contains(Optional.of(Answer.CONFIRMED));
    }

    boolean refused() {
      return !attempts.isEmpty()
          && attempts.stream().allMatch(Optional.of(Answer.RETURNED)::equals);
    }

    boolean forbidden() {
      return refused() || failing();
    }

    boolean failing() {
      return kind == MessageKind.POISON || kind == MessageKind.KILLER;
    }

    boolean unroutable() {
      return !confirmed()
          && deliveries + effects == 0
          && (attempts.contains(Optional.of(Answer.RETURNED))
              || attempts.contains(Optional.of(Answer.NO_EXCHANGE)));
    }

    String fate() {
      if (!confirmed()) {
        return "none";
      } else if (effects > 0) {
        return "applied";
      } else if (places.contains(Place.PARKED)) {
        return "parked";
      } else if (places.contains(Place.EXPIRED)) {
        return "expired";
      }
      return places.isEmpty() ? "missing" : "remaining";
    }
  }

  private final Random random;
  private final int rarity;
  private final List<Message> messages = new ArrayList<>();
  private final Map<String, Long> limits = new TreeMap<>();
  private final List<Event> ending = new ArrayList<>();
  private final boolean exactlyOnce;
  private final int strays;
  private final int unidentified;
  private final boolean showsDuplicates;
  private final boolean buffered;
  private boolean whole = true;
  private boolean doubted;

  /** A run that is not {@code troubled} may have flaws, but its evidence is complete. */
  Model(long seed, boolean troubled) {
    random = new Random(seed);
    rarity = 2 << random.nextInt(9);
    IntStream.range(0, 30).forEach(i -> messages.add(message(i * 1_000)));
    KEYS.forEach(key -> limits.put(key, oneIn(6) ? 1L + random.nextInt(2) : 0L));
    exactlyOnce = !oneIn(5);
    strays = odd() ? 1 + random.nextInt(3) : 0;
    unidentified = troubled && oneIn(6) ? 1 + random.nextInt(2) : 0;
    showsDuplicates = !(troubled && oneIn(10));
    boolean killed = troubled && oneIn(3);
    boolean survivesKill = !oneIn(3);
    buffered = killed && !survivesKill;
    ending.add(new Event.Exited("consumer-1", killed ? 137 : 0, true));
    for (Event.Scope scope : Event.Scope.values()) {
      if (troubled && oneIn(15)) {
        ending.add(new Event.Doubt(scope, "Why."));
        doubted = true;
        whole &= scope != Event.Scope.EVIDENCE;
      }
    }
    for (Event part :
        List.of(
            new Event.Settled(),
            new Event.QueuesRead(unidentified),
            new Event.EffectsRead(showsDuplicates, survivesKill),
            new Event.End())) {
      if (troubled && oneIn(20)) {
        whole = false;
      } else {
        ending.add(part);
      }
    }
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private boolean odd() {
    return oneIn(rarity);
  }

  private Message message(int id) {
    List<Optional<Answer>> attempts = new ArrayList<>();
    for (int n = odd() ? 0 : oneIn(8) ? 2 : 1; n > 0; n--) {
      attempts.add(
          Optional.ofNullable(
              odd()
                  ? (oneIn(3) ? Answer.NO_EXCHANGE : Answer.RETURNED)
                  : odd() ? Answer.NACKED : odd() ? null : Answer.CONFIRMED));
    }
    boolean sent = !attempts.isEmpty();
    MessageKind kind =
        sent && odd()
            ? (oneIn(3) ? MessageKind.KILLER : MessageKind.POISON)
            : sent && oneIn(8) ? MessageKind.FLAKY : MessageKind.OK;
    boolean arrived = sent && (attempts.contains(Optional.of(Answer.CONFIRMED)) || oneIn(2));
    int deliveries = arrived ? 1 + random.nextInt(3) : 0;
    int effects = odd() || (sent && !arrived) ? 0 : !odd() ? 1 : oneIn(4) ? 256 : 2;
    boolean plausible = effects == 0 && random.nextBoolean();
    List<Place> places =
        Stream.of(Place.values()).filter(place -> plausible ? oneIn(2) : odd()).toList();
    return new Message(id, kind, attempts, deliveries, arrived && !odd(), effects, places);
  }

  /** Writes the run, with the messages' steps interleaved at random and in many blocks. */
  byte[] ledger() {
    History history =
        new History(
            exactlyOnce, limits.entrySet().stream().map(Object::toString).toArray(String[]::new));
    List<Deque<Runnable>> lives =
        new ArrayList<>(messages.stream().map(each -> life(history, each)).toList());
    while (!lives.isEmpty()) {
      Deque<Runnable> life = lives.get(random.nextInt(lives.size()));
      life.remove().run();
      lives.removeIf(Deque::isEmpty);
      if (oneIn(10)) {
        history.millis(1).out.flush();
      }
    }
    if (strays > 0) {
      history.event(new Event.Stray("x", strays));
    }
    ending.forEach(event -> history.event(event).out.flush());
    return history.bytes();
  }

  private static Deque<Runnable> life(History history, Message message) {
    int id = message.id();
    Deque<Runnable> steps = new ArrayDeque<>();
    message.attempts().forEach(each -> steps.add(() -> history.sent(id, message.kind())));
    message
        .attempts()
        .forEach(
            each -> steps.add(() -> each.ifPresent(answer -> history.out.answered(id, answer))));
    IntStream.range(0, message.deliveries())
        .forEach(n -> steps.add(() -> history.delivered(id, 1, n > 0)));
    if (message.acked()) {
      steps.add(() -> history.settled(id, 1, Settlement.ACKED));
    }
    steps.add(() -> IntStream.range(0, message.effects()).forEach(n -> history.effect(id)));
    steps.add(() -> message.places().forEach(place -> history.found(id, place)));
    return steps;
  }

  private long count(Predicate<Message> which) {
    return messages.stream().filter(which).count();
  }

  private long withFate(String fate) {
    return count(each -> each.fate().equals(fate));
  }

  Messages counts() {
    long missing = withFate("missing");
    long lost = whole && !buffered ? Math.max(0, missing - unidentified) : 0;
    return new Messages(
        count(each -> !each.attempts().isEmpty()),
        count(Message::confirmed),
        count(Message::refused),
        count(each -> !each.attempts().isEmpty() && !each.confirmed() && !each.refused()),
        withFate("applied"),
        withFate("parked"),
        withFate("expired"),
        withFate("remaining"),
        lost,
        missing - lost,
        count(each -> each.effects() > 1),
        strays
            + count(each -> each.effects() > 0 && (each.forbidden() || each.attempts().isEmpty())),
        null,
        null,
        messages.stream().mapToLong(each -> Math.max(0, each.deliveries() - 1)).sum(),
        count(each -> each.confirmed() && !(each.acked() && each.effects() > 0))
            - (missing - lost));
  }

  /** In the words of {@link History#outcome}. */
  String outcome() {
    Messages counts = counts();
    Map<String, Long> proved = new HashMap<>();
    boolean boundsDuplicates = exactlyOnce || limits.get("duplicated") > 0;
    proved.put("unexpected", counts.unexpected());
    proved.put("duplicated", boundsDuplicates ? counts.duplicated() : 0);
    if (whole) {
      proved.put("lost", counts.lost());
      proved.put("remaining", counts.remaining());
      proved.put("unroutable", counts.confirmed() > 0 ? count(Message::unroutable) : 0);
      proved.put(
          "leftover",
          count(
              each ->
                  each.places().contains(Place.WAITING)
                      && (each.effects() > 0 || each.places().size() > 1)));
      for (String fate : List.of("parked", "expired")) {
        proved.put(fate, count(each -> each.fate().equals(fate) && !each.failing()));
      }
    }
    List<String> broken =
        KEYS.stream().filter(key -> proved.getOrDefault(key, 0L) > limits.get(key)).toList();
    if (!broken.isEmpty()) {
      return "fail " + broken;
    }
    boolean known =
        whole
            && !doubted
            && counts.confirmed() > 0
            && withFate("missing") <= limits.get("lost")
            && (!boundsDuplicates || (showsDuplicates && !buffered))
            && !(buffered && count(Message::forbidden) > 0);
    return known ? "pass" : "inconclusive";
  }
}

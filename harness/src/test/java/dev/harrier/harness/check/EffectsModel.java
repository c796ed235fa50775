package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * A generated run with several effects, values and keys, and its judgement worked out in the most
 * obvious way: order, for one, by comparing every pair of messages.
 */
final class EffectsModel {
  private static final int MESSAGES = 24;
  private static final int KEYS = 3;

  /** {@code records} are ids, in the order in which the source lists them. */
  private record Source(
      int number,
      boolean exactlyOnce,
      boolean hidesDuplicates,
      boolean buffered,
      boolean hidesOrder,
      Set<Integer> exempt,
      Set<Integer> wrong,
      List<Integer> records) {
    boolean lacks(int id) {
      return !records.contains(id) && !exempt.contains(id);
    }
  }

  /** {@code answeredAfter} is the last id that had been sent when its confirm came. */
  private record Message(
      int id, int key, int route, boolean confirmed, int answeredAfter, boolean parked) {}

  private final Random random;
  private final int rarity;
  private final boolean inSequence;
  private final List<Message> messages = new ArrayList<>();
  private final List<Source> sources = new ArrayList<>();

  EffectsModel(long seed) {
    random = new Random(seed);
    rarity = 8 << random.nextInt(7);
    inSequence = !oneIn(3);
    for (int id = 0; id < MESSAGES; id++) {
      int answeredAfter = Math.min(MESSAGES - 1, id + random.nextInt(4));
      messages.add(
          new Message(
              id,
              random.nextInt(KEYS),
              oneIn(5) ? 1 : 0,
              id == 0 || !oneIn(8),
              answeredAfter,
              oneIn(10)));
    }
    IntStream.rangeClosed(0, random.nextInt(3)).forEach(number -> sources.add(source(number)));
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  private Source source(int number) {
    Set<Integer> exempt = new HashSet<>();
    Set<Integer> wrong = new HashSet<>();
    List<Integer> records = new ArrayList<>();
    for (int id = 0; id < MESSAGES; id++) {
      if (number > 0 && oneIn(6)) {
        exempt.add(id);
      } else if (!oneIn(rarity)) {
        records.add(oneIn(rarity / 4) ? random.nextInt(records.size() + 1) : records.size(), id);
        if (oneIn(rarity)) {
          records.add(records.get(random.nextInt(records.size())));
        }
        if (oneIn(2 * rarity)) {
          wrong.add(id);
        }
      }
    }
    return new Source(
        number, number == 0 || oneIn(2), oneIn(10), oneIn(10), oneIn(10), exempt, wrong, records);
  }

  byte[] ledger() {
    History history = History.expecting("parked=any", "wrong=0", "reordered=0");
    sources.forEach(
        each ->
            history.event(
                new Event.EffectNamed(
                    each.number(), "e" + each.number(), each.exactlyOnce(), true)));
    history.event(new Event.Ordered(KEYS, inSequence));
    for (Message message : messages) {
      history
          .sent(message.id(), MessageKind.OK)
          .out
          .keyed(message.id(), message.key(), message.route());
      messages.stream()
          .filter(each -> each.confirmed() && each.answeredAfter() == message.id())
          .forEach(each -> history.out.answered(each.id(), Answer.CONFIRMED));
    }
    history.event(new Event.Exited("consumer-1", 137, true));
    messages.stream()
        .filter(Message::parked)
        .forEach(each -> history.found(each.id(), Place.PARKED));
    for (Source source : sources) {
      source.exempt().forEach(id -> history.out.exempt(id, source.number()));
      source.records().forEach(id -> history.had(id, source.number()));
      source.wrong().forEach(id -> history.out.wrong(id, source.number()));
      history.event(
          new Event.SourceRead(
              source.number(),
              !source.hidesDuplicates(),
              !source.buffered(),
              source.hidesOrder() ? "Why." : null));
    }
    history.settle();
    return history.bytes();
  }

  private long count(BiPredicate<Message, Source> offends) {
    return messages.stream()
        .filter(message -> sources.stream().anyMatch(source -> offends.test(message, source)))
        .count();
  }

  private boolean isMissing(Message message, Source source) {
    boolean owed =
        message.confirmed()
            || sources.stream().anyMatch(each -> each.records().contains(message.id()));
    return owed && !message.parked() && source.lacks(message.id());
  }

  private boolean isLate(Message early, Source source) {
    List<Integer> records = source.records();
    return !source.hidesOrder()
        && !source.buffered()
        && early.confirmed()
        && messages.stream()
            .filter(
                later ->
                    later.confirmed()
                        && later.key() == early.key()
                        && later.route() == early.route())
            .filter(later -> later.id() > (inSequence ? early.id() : early.answeredAfter()))
            .anyMatch(
                later ->
                    records.contains(later.id())
                        && records.indexOf(later.id()) < records.indexOf(early.id()));
  }

  /** The proved offences, in the order of a summary's checks. */
  Map<String, Long> counts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put(
        "lost", count((message, source) -> isMissing(message, source) && !source.buffered()));
    counts.put(
        "duplicated",
        count(
            (message, source) ->
                source.exactlyOnce() && Collections.frequency(source.records(), message.id()) > 1));
    counts.put("wrong", count((message, source) -> source.wrong().contains(message.id())));
    counts.put("reordered", count(this::isLate));
    return counts;
  }

  long applied() {
    return messages.stream()
        .filter(
            each ->
                each.confirmed() && sources.stream().noneMatch(source -> source.lacks(each.id())))
        .count();
  }

  /** In the words of {@link History#outcome}. */
  String outcome() {
    Map<String, Long> counts = counts();
    counts.values().removeIf(count -> count == 0);
    if (!counts.isEmpty()) {
      return "fail " + counts.keySet();
    }
    return sources.stream()
            .anyMatch(
                each ->
                    each.buffered()
                        || each.hidesOrder()
                        || (each.exactlyOnce() && each.hidesDuplicates()))
        ? "inconclusive"
        : "pass";
  }
}

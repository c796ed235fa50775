package dev.harrier.harness.check;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.ledger.Ledgers;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.scenario.Expect;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.LogExcerpt;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A run's history in the words of its rules. Connection 1 is consumer-1's, and 2 is consumer-2's.
 */
final class History {
  /** The load starts this late on the ledger's clock, as it does in a real run. */
  static final long START_MICROS = 3_000_000;

  private final Ledgers ledger;
  final LedgerWriter out;
  private final Map<Integer, Long> deliveredAt = new HashMap<>();

  /** Expectations are given as a scenario's overrides, such as {@code resumes-within=5s}. */
  History(boolean exactlyOnce, String... expectations) {
    Expect expect = Yaml.read(Source.of("expect", "{}"), Expect.class, List.of(expectations));
    ledger =
        new Ledgers(
            exactlyOnce, expect.limits(exactlyOnce ? Set.of(Expectation.DUPLICATED) : Set.of()));
    out = ledger.write();
    for (int i = 1; i <= 2; i++) {
      event(new Event.Started("consumer-" + i, "logs/consumer-" + i + ".log"));
      event(new Event.Connected(i, "consumer-" + i));
      event(new Event.Subscribed(i, "work", false, 10));
    }
    micros(START_MICROS).event(new Event.LoadStarted());
  }

  static History expecting(String... expectations) {
    return new History(true, expectations);
  }

  History event(Event event) {
    out.event(event);
    return this;
  }

  History millis(long millis) {
    ledger.waitMillis(millis);
    return this;
  }

  History micros(long micros) {
    ledger.waitMicros(micros);
    return this;
  }

  History sent(int id, MessageKind kind, Answer... answers) {
    out.sent(id, kind, out.nowMicros());
    Stream.of(answers).forEach(answer -> out.answered(id, answer));
    return this;
  }

  History confirmed(int id) {
    return sent(id, MessageKind.OK, Answer.CONFIRMED);
  }

  History delivered(int id, int connection, boolean again) {
    deliveredAt.put(id, out.nowMicros());
    out.delivered(id, connection, again);
    return this;
  }

  History settled(int id, int connection, Settlement how) {
    out.settled(id, connection, how, deliveredAt.get(id));
    return this;
  }

  History acked(int id, int connection) {
    return delivered(id, connection, false).millis(1).settled(id, connection, Settlement.ACKED);
  }

  History effect(int id) {
    out.effect(id, 1);
    return this;
  }

  History done(int id) {
    return confirmed(id).acked(id, 1).effect(id);
  }

  /** A fault that hits and is over at once. */
  History fault(int number, String kind) {
    return event(new Event.FaultBegan(number, kind, "consumer-1"))
        .event(new Event.FaultEnded(number, true, "hit"));
  }

  History interrupted(int fault, String instance) {
    return event(new Event.Interrupted(fault, instance, out.nowMicros()));
  }

  /** Names the subject's effects, each promised exactly once and held to values. */
  History effects(String... names) {
    for (int effect = 0; effect < names.length; effect++) {
      event(new Event.EffectNamed(effect, names[effect], true, true));
    }
    return this;
  }

  History had(int id, int... effects) {
    IntStream.of(effects).forEach(effect -> out.effect(id, effect, 1));
    return this;
  }

  /** So many sources have been read, and hide nothing. */
  History read(int sources) {
    IntStream.range(0, sources).forEach(n -> event(new Event.SourceRead(n, true, true, null)));
    return this;
  }

  History keyed(int id, int key) {
    sent(id, MessageKind.OK).out.keyed(id, key, 0);
    out.answered(id, Answer.CONFIRMED);
    return this;
  }

  History found(int id, Place place) {
    out.found(id, 0, place);
    return this;
  }

  /** Ends the run well, with an effect source that hides nothing. */
  Summary settle() {
    return end(new Event.Settled(), new Event.QueuesRead(0), new Event.EffectsRead(true, true));
  }

  Summary end(Event... events) {
    event(new Event.Stopping());
    Stream.of(events).forEach(this::event);
    return event(new Event.End()).cutOff();
  }

  Summary cutOff() {
    return judged(bytes()).summary();
  }

  byte[] bytes() {
    return ledger.bytes();
  }

  /** Each log's excerpt is where it was asked for, such as {@code logs/consumer-1.log@40}. */
  static Judgement judged(byte[] ledger) {
    return Ledgers.opened(
        ledger,
        stored ->
            new Judge(stored, id -> "m" + id)
                .judge(
                    log ->
                        Optional.of(
                            new LogExcerpt(
                                log.instance(),
                                log.caption(),
                                List.of(log.file() + "@" + log.bytes())))));
  }

  Optional<Story> explain(int id) {
    return Ledgers.opened(bytes(), stored -> new Judge(stored, each -> "m" + each).explain(id));
  }

  static Check check(Summary summary, String key) {
    return summary.checks().stream().filter(each -> each.key().equals(key)).findAny().orElseThrow();
  }

  /** The verdict and the broken expectations, such as {@code fail [lost]}. */
  static String outcome(Summary summary) {
    List<String> broken =
        summary.checks().stream()
            .filter(check -> check.outcome() == Check.Outcome.BROKEN)
            .map(Check::key)
            .toList();
    return summary.verdict().text() + (broken.isEmpty() ? "" : " " + broken);
  }
}

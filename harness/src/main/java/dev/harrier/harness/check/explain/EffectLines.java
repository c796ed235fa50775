package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.replay.EffectRecord;
import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.OrderCoverage;
import dev.harrier.harness.check.replay.Tally;
import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.format.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Tells what became of one message's effects, for the end of its story. */
public record EffectLines(
    Events events, Tally tally, OrderCoverage order, IntFunction<String> idText) {
  private static final int MOST_LINES = 8;

  List<String> of(int id) {
    List<String> lines = new ArrayList<>();
    if (tally.effects().areSeveral()) {
      tally.effects().stream().forEach(effect -> count(id, effect).ifPresent(lines::add));
    } else {
      lines.addAll(counts(tally.effects().most(id)));
    }
    events
        .of(Event.EffectDetail.class)
        .filter(detail -> detail.id() == id)
        .limit(MOST_LINES)
        .forEach(detail -> lines.add("a repeated effect reads: " + detail.text()));
    events
        .of(Event.WrongValue.class)
        .filter(wrong -> wrong.id() == id)
        .limit(MOST_LINES)
        .forEach(wrong -> lines.add(value(wrong)));
    for (EffectRecord effect : tally.effects().stream().toList()) {
      order
          .overtakerOf(id, effect.number())
          .ifPresent(
              later ->
                  lines.add(
                      "%s came after that of %s, which was sent later with the same key, %d"
                          .formatted(name(effect), idText.apply(later), tally.order().keyOf(id))));
    }
    return lines;
  }

  boolean complete(int id) {
    return tally.effects().complete(id);
  }

  private List<String> counts(int effects) {
    List<String> lines = new ArrayList<>();
    for (int n = 1; n <= Math.min(effects, MOST_LINES); n++) {
      lines.add("effect " + n + " found");
    }
    if (effects > MOST_LINES) {
      lines.add(Words.count(effects, "effect") + " in all");
    } else if (effects == 0) {
      lines.add(events.has(Event.EffectsRead.class) ? "no effect found" : "effects were not read");
    }
    return lines;
  }

  private Optional<String> count(int id, EffectRecord effect) {
    int count = effect.count(id);
    if (count > 0) {
      return Optional.of(
          name(effect) + " found" + (count == 1 ? "" : " " + Words.count(count, "time")));
    }
    String absent = events.has(Event.EffectsRead.class) ? " not found" : " not read";
    return Optional.of(name(effect) + absent).filter(line -> effect.isMissingFrom(id));
  }

  private String value(Event.WrongValue wrong) {
    String seen = wrong.seen();
    return "%s has %s, where the message had %s"
        .formatted(
            name(tally.effects().get(wrong.effect())),
            seen == null ? "no " + wrong.field() : wrong.field() + " " + Words.quote(seen),
            Words.quote(wrong.expected()));
  }

  private String name(EffectRecord effect) {
    return tally.effects().areSeveral() ? "effect " + Words.quote(effect.name()) : "its effect";
  }
}

package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.Shares;
import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Check.Outcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a scenario said should be true for a time: shares of the work, and subscriptions. */
final class ObservationChecker implements Checker {
  /** With fewer, one message is more than a point. */
  private static final int ENOUGH_MESSAGES = 100;

  private static final double ROUNDING = 1e-9;

  /** One observation. {@code known} is false where it rests on too little. */
  private record Sight(String wanted, String seen, boolean met, boolean known) {}

  @Override
  public List<Ruling> rule(Evidence evidence) {
    Map<String, List<Sight>> byKey = new LinkedHashMap<>();
    evidence
        .shares()
        .forEach(
            window -> byKey.computeIfAbsent("share", key -> new ArrayList<>()).add(share(window)));
    evidence
        .events()
        .of(Event.Counted.class)
        .forEach(
            count ->
                byKey.computeIfAbsent(count.key(), key -> new ArrayList<>()).add(count(count)));
    return byKey.entrySet().stream()
        .map(each -> rule(evidence, each.getKey(), each.getValue()))
        .toList();
  }

  private static Ruling rule(Evidence evidence, String key, List<Sight> sights) {
    Optional<Sight> wrong = sights.stream().filter(each -> each.known() && !each.met()).findFirst();
    boolean known = sights.stream().allMatch(Sight::known);
    // If a command that was to bring the state about has failed, the subject was never asked.
    boolean asked = evidence.faults().stream().allMatch(fault -> fault.hit);
    Outcome outcome =
        Ruling.outcome(
            wrong.isEmpty(),
            known && evidence.quality().whole(),
            asked && evidence.quality().punctual());
    return Ruling.of(
        key,
        sights.stream().map(Sight::wanted).collect(Collectors.joining(", ")),
        sights.stream().map(Sight::seen).collect(Collectors.joining(", ")),
        outcome,
        wrong
            .map(
                each ->
                    key + " measured " + each.seen() + " where " + each.wanted() + " was wanted")
            .orElse(""),
        known
            ? ""
            : "Fewer than " + ENOUGH_MESSAGES + " messages were done while a share was observed.");
  }

  private static Sight share(Shares.Window window) {
    Event.ShareWanted wanted = window.wanted;
    double share = (double) window.theirs / Math.max(1, window.all);
    boolean known = window.all >= ENOUGH_MESSAGES;
    return new Sight(
        points(wanted.share())
            + "%"
            + (wanted.tolerance() == 0 ? "" : " ± " + points(wanted.tolerance())),
        known ? points(share) + "%" : "unknown",
        Math.abs(share - wanted.share()) <= wanted.tolerance() + ROUNDING,
        known);
  }

  private static Sight count(Event.Counted count) {
    boolean steady = count.fewest() == count.most();
    return new Sight(
        Long.toString(count.wanted()),
        count.fewest() + (steady ? "" : " to " + count.most()),
        steady && count.most() == count.wanted(),
        true);
  }

  private static String points(double fraction) {
    return BigDecimal.valueOf(Math.round(fraction * 10_000), 2)
        .stripTrailingZeros()
        .toPlainString();
  }
}

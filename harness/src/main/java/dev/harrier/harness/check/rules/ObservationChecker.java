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
  /** With fewer, one message would move a share by more than a percentage point. */
  private static final int ENOUGH_MESSAGES = 100;

  private static final double ROUNDING = 1e-9;

  /** {@code known} is false where too few messages were done to tell. */
  private record Observation(String wanted, String seen, boolean met, boolean known) {}

  @Override
  public List<Ruling> rule(Evidence evidence) {
    Map<String, List<Observation>> byKey = new LinkedHashMap<>();
    for (Shares.Window window : evidence.shares()) {
      byKey.computeIfAbsent("share", key -> new ArrayList<>()).add(share(window));
    }
    for (Event.Counted count : evidence.events().of(Event.Counted.class).toList()) {
      byKey.computeIfAbsent(count.key(), key -> new ArrayList<>()).add(count(count));
    }
    return byKey.entrySet().stream()
        .map(each -> rule(evidence, each.getKey(), each.getValue()))
        .toList();
  }

  private static Ruling rule(Evidence evidence, String key, List<Observation> observations) {
    Optional<Observation> wrong =
        observations.stream().filter(each -> each.known() && !each.met()).findFirst();
    boolean known = observations.stream().allMatch(Observation::known);
    // If a command that was to bring the state about has failed, the subject was never asked.
    boolean asked = evidence.faults().stream().allMatch(fault -> fault.hit);
    Outcome outcome =
        Ruling.outcome(
            wrong.isEmpty(),
            known && evidence.quality().whole(),
            asked && evidence.quality().punctual());
    return Ruling.of(
        key,
        observations.stream().map(Observation::wanted).collect(Collectors.joining(", ")),
        observations.stream().map(Observation::seen).collect(Collectors.joining(", ")),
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

  private static Observation share(Shares.Window window) {
    Event.ShareWanted wanted = window.wanted;
    double share = (double) window.theirs / Math.max(1, window.all);
    boolean known = window.all >= ENOUGH_MESSAGES;
    return new Observation(
        points(wanted.share())
            + "%"
            + (wanted.tolerance() == 0 ? "" : " ± " + points(wanted.tolerance())),
        known ? points(share) + "%" : "unknown",
        Math.abs(share - wanted.share()) <= wanted.tolerance() + ROUNDING,
        known);
  }

  private static Observation count(Event.Counted count) {
    boolean steady = count.fewest() == count.most();
    return new Observation(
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

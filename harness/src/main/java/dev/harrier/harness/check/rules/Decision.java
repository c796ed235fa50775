package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.EvidenceQuality;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Check.Outcome;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verdict that follows from the checkers' rulings, and the reason for it. */
public record Decision(Verdict verdict, String reason, List<Check> checks, List<String> doubts) {
  private static final List<Checker> CHECKERS =
      List.of(
          new FateChecker(),
          new InvariantChecker(),
          new DeliveryChecker(),
          new RecoveryChecker(),
          new FlowChecker(),
          new ObservationChecker(),
          new MeasureChecker(),
          new ProcessChecker());
  private static final int MOST_CLAUSES = 3;

  public static Decision on(Evidence evidence) {
    Optional<Event.NotApplicable> skipped =
        evidence.events().of(Event.NotApplicable.class).findAny();
    if (skipped.isPresent()) {
      return new Decision(Verdict.NOT_APPLICABLE, skipped.get().reason(), List.of(), List.of());
    }
    List<Ruling> rulings = CHECKERS.stream().flatMap(each -> each.rule(evidence).stream()).toList();
    List<Check> unmeasured = unmeasured(evidence, rulings);
    List<Check> checks =
        Stream.concat(rulings.stream().map(Ruling::check), unmeasured.stream()).toList();
    List<Ruling> broken = with(Outcome.BROKEN, rulings);
    List<String> doubts = doubts(evidence.quality(), with(Outcome.UNKNOWN, rulings));
    if (!broken.isEmpty()) {
      return new Decision(Verdict.FAIL, whyFailed(broken), checks, doubts);
    }
    if (doubts.isEmpty()) {
      doubts = requiredButNotJudged(evidence, checks);
    }
    if (!doubts.isEmpty()) {
      String first = doubts.get(0).lines().findFirst().orElse("");
      return new Decision(Verdict.INCONCLUSIVE, first, checks, doubts);
    }
    return new Decision(
        Verdict.PASS, new PassSentence(evidence, checks, unmeasured).text(), checks, doubts);
  }

  public boolean broke(Expectation expectation) {
    return checks.stream()
        .anyMatch(each -> each.key().equals(expectation.key()) && each.outcome() == Outcome.BROKEN);
  }

  /**
   * A subject file sets its expectations for every scenario, so one that no fault measured does not
   * make the run inconclusive. It is shown as not judged, and never as held.
   */
  private static List<Check> unmeasured(Evidence evidence, List<Ruling> rulings) {
    Map<String, Long> limits = new TreeMap<>(evidence.header().limits());
    rulings.forEach(each -> limits.remove(each.check().key()));
    String note = "No fault of this run measured it.";
    List<Check> checks = new ArrayList<>();
    limits.forEach(
        (key, limit) -> {
          String expected = Expectation.withKey(key).orElseThrow().format(limit);
          checks.add(new Check(key, expected, "nothing", Outcome.NOT_JUDGED, note));
        });
    return checks;
  }

  private static List<String> requiredButNotJudged(Evidence evidence, List<Check> checks) {
    List<String> required =
        evidence.events().of(Event.Required.class).flatMap(each -> each.keys().stream()).toList();
    return checks.stream()
        .filter(check -> check.outcome() == Outcome.NOT_JUDGED && required.contains(check.key()))
        .map(check -> "\"" + check.key() + "\" is expected, but was not judged. " + check.note())
        .toList();
  }

  private static List<Ruling> with(Outcome outcome, List<Ruling> rulings) {
    return rulings.stream().filter(each -> each.check().outcome() == outcome).toList();
  }

  /** An unknown outcome always leaves a doubt, whether or not its checker gave a reason. */
  private static List<String> doubts(EvidenceQuality quality, List<Ruling> unknown) {
    Set<String> doubts = new LinkedHashSet<>(quality.doubts());
    unknown.stream()
        .map(each -> each.check().note())
        .filter(note -> !note.isEmpty() && quality.whole())
        .forEach(doubts::add);
    if (doubts.isEmpty()) {
      unknown.forEach(each -> doubts.add("\"" + each.check().key() + "\" could not be judged."));
    }
    return List.copyOf(doubts);
  }

  private static String whyFailed(List<Ruling> broken) {
    String clauses =
        broken.stream().limit(MOST_CLAUSES).map(Ruling::clause).collect(Collectors.joining("; "));
    return clauses + (broken.size() > MOST_CLAUSES ? "; and more." : ".");
  }
}

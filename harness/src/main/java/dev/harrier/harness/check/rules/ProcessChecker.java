package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.EvidenceQuality;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** How the subject's processes ended. */
final class ProcessChecker implements Checker {
  @Override
  public List<Ruling> rule(Evidence evidence) {
    List<Ruling> rulings = new ArrayList<>();
    evidence.limit(Expectation.CRASHES).ifPresent(limit -> rulings.add(crashes(evidence, limit)));
    List<Event.Drained> drains = evidence.events().of(Event.Drained.class).toList();
    if (!drains.isEmpty()) {
      evidence
          .limit(Expectation.UNCLEAN_EXITS)
          .ifPresent(limit -> rulings.add(uncleanExits(evidence, drains, limit)));
      evidence
          .limit(Expectation.DRAINS_WITHIN)
          .ifPresent(limit -> rulings.add(slowestDrain(evidence, drains, limit)));
    }
    return rulings;
  }

  private static Ruling crashes(Evidence evidence, long limit) {
    // Clearing up resets dropped connections, and a service may well exit on that.
    long end = evidence.events().endMicros();
    List<Event.Exited> crashes =
        evidence
            .events()
            .timed(Event.Exited.class)
            .filter(
                exit ->
                    exit.micros() >= evidence.events().loadStartMicros() && exit.micros() <= end)
            .map(Events.At::event)
            .filter(exit -> !exit.planned())
            .toList();
    boolean met = crashes.size() <= limit;
    // To a service, a relay that stands still is a dead connection.
    EvidenceQuality quality = evidence.quality();
    return Ruling.of(
        Expectation.CRASHES,
        Words.atMost(limit),
        Words.number(crashes.size()),
        Ruling.outcome(met, quality.whole(), quality.punctual()),
        met
            ? ""
            : crashes.get(0).instance() + " exited by itself with code " + crashes.get(0).code(),
        met ? "" : "If the service exits on purpose to be restarted, expect \"crashes: any\".");
  }

  private static Ruling uncleanExits(Evidence evidence, List<Event.Drained> drains, long limit) {
    List<Event.Drained> unclean = drains.stream().filter(drain -> !drain.clean()).toList();
    return Ruling.of(
        Expectation.UNCLEAN_EXITS,
        Words.atMost(limit),
        unclean.size() + " of " + drains.size(),
        Ruling.outcome(unclean.size() <= limit, true, evidence.quality().punctual()),
        unclean.isEmpty() ? "" : unclean.get(0).instance() + " " + unclean.get(0).how(),
        "");
  }

  private static Ruling slowestDrain(Evidence evidence, List<Event.Drained> drains, long limit) {
    Event.Drained slowest = Collections.max(drains, Comparator.comparing(Event.Drained::micros));
    return Ruling.of(
        Expectation.DRAINS_WITHIN,
        Words.time(limit),
        Words.time(slowest.micros()),
        Ruling.outcome(slowest.micros() <= limit, true, evidence.quality().punctual()),
        slowest.instance() + " took " + Words.time(slowest.micros()) + " to stop",
        "");
  }
}

package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.EvidenceQuality;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How the subject's processes ended. */
final class ProcessChecker implements Checker {
  @Override
  public List<Ruling> rule(Evidence evidence) {
    List<Event.Drained> drains = evidence.events().of(Event.Drained.class).toList();
    return Stream.of(
            evidence.limit(Expectation.CRASHES).map(limit -> crashes(evidence, limit)),
            evidence
                .limit(Expectation.UNCLEAN_EXITS)
                .filter(limit -> !drains.isEmpty())
                .map(limit -> uncleanExits(evidence, drains, limit)),
            drains.stream()
                .max(Comparator.comparing(Event.Drained::micros))
                .flatMap(slowest -> drainTime(evidence, slowest)))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Ruling crashes(Evidence evidence, long limit) {
    // Exits after the end do not count: the harness then resets dropped connections, and a service
    // may exit on that.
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
    // If the harness stalled, the service may have exited on what looked like a dead connection.
    EvidenceQuality quality = evidence.quality();
    return Ruling.of(
        Expectation.CRASHES,
        limit,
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
        limit,
        unclean.size() + " of " + drains.size(),
        Ruling.outcome(unclean.size() <= limit, true, evidence.quality().punctual()),
        unclean.isEmpty() ? "" : unclean.get(0).instance() + " " + unclean.get(0).how(),
        "");
  }

  private static Optional<Ruling> drainTime(Evidence evidence, Event.Drained drain) {
    String clause = drain.instance() + " took " + Words.time(drain.micros()) + " to stop";
    return Ruling.atMost(evidence, Expectation.DRAINS_WITHIN, drain.micros(), true, clause, "");
  }
}

package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Event.Scope;
import dev.harrier.reports.format.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * How far the ledger can be relied on.
 *
 * @param whole the ledger is complete, the stack was healthy and the final reads succeeded
 * @param punctual also, the harness itself kept time
 * @param settled the run came to rest before the subjects were stopped
 * @param unprovedLosses how many of the messages that were found nowhere may exist all the same
 * @param unidentified queued messages with no recognisable id
 */
public record EvidenceQuality(
    List<String> doubts,
    boolean whole,
    boolean punctual,
    boolean settled,
    long unprovedLosses,
    long unidentified) {

  /** The share of requests below which a run with no fault has tested too little of its load. */
  private static final double FEWEST_ACCEPTED = 0.9;

  public static EvidenceQuality of(FirstPass pass, Fates fates) {
    Events events = pass.events;
    List<Event.Doubt> doubts = new ArrayList<>(events.of(Event.Doubt.class).toList());

    if (!events.has(Event.End.class)) {
      doubts.add(
          0, new Event.Doubt(Scope.EVIDENCE, "The ledger, which records the run, is incomplete."));
    }
    boolean finished =
        events.has(Event.EffectsRead.class)
            && events.has(Event.QueuesRead.class)
            && (events.has(Event.Settled.class) || events.has(Event.Stalled.class));
    if (!finished && doubts.stream().noneMatch(doubt -> doubt.scope() == Scope.EVIDENCE)) {
      doubts.add(
          new Event.Doubt(
              Scope.EVIDENCE,
              "The run ended before Harrier could check the effects and the queues."));
    }
    if (fates.confirmed() == 0 && finished) {
      doubts.add(
          new Event.Doubt(
              Scope.COVERAGE,
              events.hasRequests() ? "No request got a 2xx." : nothingConfirmed(fates)));
    } else if (finished
        && events.hasRequests()
        && pass.faults.all().isEmpty()
        && fates.confirmed() < FEWEST_ACCEPTED * pass.tally.end()) {
      doubts.add(
          new Event.Doubt(
              Scope.COVERAGE,
              "With no fault, only %s of %s got a 2xx."
                  .formatted(
                      Words.number(fates.confirmed()), Words.count(pass.tally.end(), "request"))));
    }
    for (FaultRecord fault : pass.faults.all()) {
      if (!fault.hit) {
        doubts.add(
            new Event.Doubt(
                Scope.COVERAGE,
                "The fault " + fault.kind + " did not hit: " + fault.evidence + "."));
      }
    }
    if (doubts.isEmpty() && anyCaseUntried(events)) {
      doubts.add(
          new Event.Doubt(Scope.COVERAGE, "A fault that was planned for a step did not hit."));
    }
    boolean whole = doubts.stream().noneMatch(doubt -> doubt.scope() == Scope.EVIDENCE);
    long unidentified =
        events.of(Event.QueuesRead.class).mapToLong(Event.QueuesRead::unidentified).sum();
    long proved = whole ? Math.max(0, fates.lostFromSoundSource().cardinality() - unidentified) : 0;
    return new EvidenceQuality(
        doubts.stream().map(Event.Doubt::reason).distinct().toList(),
        whole,
        doubts.stream().allMatch(doubt -> doubt.scope() == Scope.COVERAGE),
        events.has(Event.Settled.class),
        fates.count(Offence.LOST) - proved,
        unidentified);
  }

  private static boolean anyCaseUntried(Events events) {
    List<Event.StepTried> hits =
        events.of(Event.StepTried.class).filter(Event.StepTried::hit).toList();
    return events
        .of(Event.StepFound.class)
        .anyMatch(
            step ->
                step.faults().stream()
                    .anyMatch(
                        fault ->
                            hits.stream()
                                .noneMatch(
                                    hit -> hit.step() == step.step() && hit.fault() == fault)));
  }

  private static String nothingConfirmed(Fates fates) {
    return fates.refused() > 0
        ? "No message was confirmed: the broker returned them as unroutable. Check the subject's"
            + " exchange and routing key."
        : "No message was confirmed.";
  }
}

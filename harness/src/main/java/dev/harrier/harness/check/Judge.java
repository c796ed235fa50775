package dev.harrier.harness.check;

import dev.harrier.harness.check.explain.EffectLines;
import dev.harrier.harness.check.explain.FailureCauses;
import dev.harrier.harness.check.explain.Findings;
import dev.harrier.harness.check.explain.LogPointer;
import dev.harrier.harness.check.explain.MessageHistories;
import dev.harrier.harness.check.explain.MessageHistory;
import dev.harrier.harness.check.explain.Moment;
import dev.harrier.harness.check.explain.Traces;
import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.EvidenceQuality;
import dev.harrier.harness.check.replay.Fates;
import dev.harrier.harness.check.replay.FaultRecord;
import dev.harrier.harness.check.replay.FirstPass;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.check.replay.OrderCoverage;
import dev.harrier.harness.check.rules.Decision;
import dev.harrier.harness.check.rules.Evidence;
import dev.harrier.harness.check.steps.StepGrid;
import dev.harrier.harness.check.timeline.Lanes;
import dev.harrier.harness.check.timeline.Timing;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.harness.ledger.FanOut;
import dev.harrier.harness.ledger.Header;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.LogExcerpt;
import dev.harrier.reports.summary.RunInfo;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Subject;
import dev.harrier.reports.summary.Subject.Promise;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Judges a ledger. The same ledger always gets the same judgement. */
public final class Judge {
  private static final int MOST_STORIES = 5;

  private final Ledger ledger;
  private final IntFunction<String> idText;
  private final FirstPass first;
  private final Fates fates;
  private final EvidenceQuality quality;

  /** Reads the ledger once. {@code idText} spells a message's index as its subject saw it. */
  public Judge(Ledger ledger, IntFunction<String> idText) {
    this.ledger = ledger;
    this.idText = idText;
    first = FirstPass.over(ledger);
    fates =
        new Fates(
            first.tally, first.events.of(Event.Stray.class).mapToLong(Event.Stray::count).sum());
    quality = EvidenceQuality.of(first, fates);
  }

  /** One message's story, unless the ledger knows nothing of it. */
  public Optional<Story> explain(int id) {
    if (id < 0 || id >= first.tally.end()) {
      return Optional.empty();
    }

    MessageHistories histories = new MessageHistories(first.events, List.of(id));
    OrderCoverage order = new OrderCoverage(first.tally, List.of(id));
    ledger.replay(new FanOut(histories, order));
    return Optional.of(storyOf(id, histories, order));
  }

  private Story storyOf(int id, MessageHistories histories, OrderCoverage order) {
    String problem =
        Fates.offencesOf(first.tally, id).stream()
            .map(offence -> problem(offence, id))
            .reduce((one, other) -> one + "; " + other)
            .orElse(
                quality.whole() ? "nothing wrong" : "nothing wrong, as far as the evidence goes");
    return histories.of(id).story(problem, first.faults.all(), effectLines(order));
  }

  private EffectLines effectLines(OrderCoverage order) {
    return new EffectLines(first.events, first.tally, order, idText);
  }

  /** Gives the verdict. The ledger only points into logs, so the caller reads those. */
  public Judgement judge(Function<LogPointer, Optional<LogExcerpt>> logs) {
    Header header = ledger.header();
    Events events = first.events;
    Timing timing = new Timing(first, header.startedEpochMillis());
    List<Integer> suspects = suspects();
    MessageHistories histories = new MessageHistories(events, suspects);
    OrderCoverage order = new OrderCoverage(first.tally, suspects);
    Traces traces = new Traces(first.tally, events, fates);
    ledger.replay(new FanOut(timing, histories, traces, order));
    List<FaultRecord> faults = first.faults.all();
    Evidence evidence = evidence(timing, order);
    Decision decision = Decision.on(evidence);
    Optional<StepGrid> grid = StepGrid.of(evidence, decision, traces);
    Map<Integer, String> offenders = offenders(decision);
    List<Story> stories = new ArrayList<>();
    List<Moment> moments = new ArrayList<>();
    offenders.forEach(
        (id, problem) -> {
          MessageHistory history = histories.of(id);
          stories.add(history.story(problem, faults, effectLines(order)));
          history.moment().ifPresent(moments::add);
        });
    strayStories().forEach(stories::add);
    List<LogPointer> pointers =
        decision.verdict() == Verdict.PASS
            ? List.of()
            : LogPointer.all(events, faults, moments.stream().findFirst());
    List<Lane> lanes = Lanes.of(events);
    Histogram done = timing.done().total();
    Summary summary =
        new Summary(
            Summary.FORMAT,
            header.scenario(),
            header.description(),
            new Subject(
                header.subject(),
                header.exactlyOnce() ? Promise.EXACTLY_ONCE : Promise.AT_LEAST_ONCE),
            decision.verdict(),
            grid.map(each -> each.reason(decision)).orElse(decision.reason()),
            FailureCauses.of(
                decision,
                evidence,
                traces,
                lanes,
                grid.map(StepGrid::causes).orElse(List.of()),
                grid.map(StepGrid::blamed).orElseGet(BitSet::new)),
            decision.checks(),
            decision.doubts(),
            fates.messages(quality),
            faults.stream()
                .map(fault -> timing.phases().summarise(fault, events.toMillis()))
                .toList(),
            grid.map(each -> each.summarise(id -> storyOf(id, histories, order))).orElse(null),
            evidence.autoAcked() && done.getTotalCount() == 0 ? null : Latency.of(done),
            Latency.of(timing.confirms().total()),
            timing.hops(),
            timing.throughputPerSecond(),
            timing.phases().summarise(events.toMillis()),
            timing.buckets().timeline(),
            lanes,
            stories,
            Findings.of(events, lanes, faults, idText),
            pointers.stream().flatMap(pointer -> logs.apply(pointer).stream()).toList(),
            runInfo(header, events.toMillis().applyAsLong(events.endMicros())),
            header.stack(),
            header.hardware(),
            header.shortenedTimers(),
            notes(events, timing),
            header.settings());
    return new Judgement(
        summary,
        timing.done().text(),
        timing.confirms().text(),
        grid.map(StepGrid::failedCases).orElse(List.of()));
  }

  private Evidence evidence(Timing timing, OrderCoverage order) {
    return new Evidence(
        ledger.header(),
        first.events,
        fates,
        first.tally.autoAcked(),
        first.watchedMicros(),
        first.faults.all(),
        first.shares.all(),
        timing,
        order,
        quality);
  }

  private List<String> notes(Events events, Timing timing) {
    List<String> notes =
        new ArrayList<>(events.of(Event.Note.class).map(Event.Note::text).distinct().toList());
    if (timing.restsOnAcks()) {
      notes.add(
          "No effects were read, so latency and rates count a message as done at its first ack.");
    }
    if (fates.setAsideHalfDone() > 0) {
      notes.add(
          "Of the parked and expired messages, "
              + Words.number(fates.setAsideHalfDone())
              + " had some of their effects. A replay must make the rest, and not repeat those.");
    }
    return notes;
  }

  private static RunInfo runInfo(Header header, long durationMillis) {
    return new RunInfo(
        header.label(),
        header.revision(),
        header.seed(),
        Instant.ofEpochMilli(header.startedEpochMillis()).toString(),
        durationMillis,
        header.harrierVersion(),
        header.javaVersion(),
        header.command());
  }

  private String problem(Offence offence, int id) {
    List<String> effects = fates.effects().namesBehind(offence, id);
    String which = effects.isEmpty() ? "" : " (" + offence.within(effects) + ")";
    if (offence != Offence.LOST) {
      return offence.problem + which;
    }
    if (!quality.whole() || quality.unidentified() > 0 || !fates.lostFromSoundSource().get(id)) {
      return "confirmed and not found"
          + which
          + ", but the evidence is too incomplete to call it lost";
    }
    return fates.effects().most(id) > 0
        ? "half done" + which + ", and in no queue"
        : offence.problem;
  }

  /** Only the first wrong values to be read are stored, and a story needs its value. */
  private List<Integer> examples(Offence offence) {
    List<Integer> withValues =
        first
            .events
            .of(Event.WrongValue.class)
            .map(Event.WrongValue::id)
            .distinct()
            .limit(Fates.EXAMPLES)
            .toList();
    return offence == Offence.WRONG && !withValues.isEmpty() ? withValues : fates.examples(offence);
  }

  /** Every message whose story may be told, whichever expectations turn out broken. */
  private List<Integer> suspects() {
    return Stream.concat(
            Stream.of(Offence.values()).flatMap(offence -> examples(offence).stream()),
            IntStream.concat(
                    IntStream.of(fates.mostDelivered()), StepGrid.suspects(first.events, fates))
                .boxed())
        .toList();
  }

  private Map<Integer, String> offenders(Decision decision) {
    Map<Integer, String> offenders = new LinkedHashMap<>();
    for (Offence offence : Offence.values()) {
      for (int id : decision.broke(offence.key) ? examples(offence) : List.<Integer>of()) {
        if (offenders.size() < MOST_STORIES) {
          offenders.putIfAbsent(id, problem(offence, id));
        }
      }
    }
    if (decision.broke(Expectation.MAX_DELIVERIES)) {
      offenders.putIfAbsent(
          fates.mostDelivered(), "delivered " + Words.count(fates.mostDeliveries(), "time"));
    }
    return offenders;
  }

  private Stream<Story> strayStories() {
    return first
        .events
        .of(Event.Stray.class)
        .limit(2)
        .map(
            stray ->
                new Story(
                    stray.id(),
                    "applied, but no such id was sent",
                    List.of(
                        new Story.Line(null, Words.count(stray.count(), "effect") + " found"))));
  }
}

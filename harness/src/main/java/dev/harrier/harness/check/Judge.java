package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Header;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.reports.summary.Check.Outcome;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.LogExcerpt;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.RunInfo;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Subject;
import dev.harrier.reports.summary.Subject.Promise;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Judges a ledger. The same ledger always gets the same judgement. */
public final class Judge {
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
  private static final int MOST_STORIES = 5;
  private static final int MOST_CLAUSES = 3;

  private final Ledger ledger;
  private final IntFunction<String> idText;
  private final FirstPass first = new FirstPass();
  private final Fates fates;

  /** Reads the ledger once. {@code idText} spells a message's index as its subject saw it. */
  public Judge(Ledger ledger, IntFunction<String> idText) {
    this.ledger = ledger;
    this.idText = idText;
    ledger.replay(first);
    fates =
        new Fates(
            first.tally, first.events.of(Event.Stray.class).mapToLong(Event.Stray::count).sum());
  }

  /** One message's story, unless the ledger knows nothing of it. */
  public Optional<Story> explain(int id) {
    if (id < 0 || id >= first.tally.end()) {
      return Optional.empty();
    }
    String problem =
        Fates.offencesOf(first.tally, id).stream()
            .map(offence -> offence.problem)
            .reduce((one, other) -> one + "; " + other)
            .orElse("nothing wrong");
    Biographies lives = new Biographies(first.events, List.of(id));
    ledger.replay(lives);
    return Optional.of(lives.of(id).story(idText.apply(id), problem, first.strikes.all()));
  }

  /** Gives the verdict. The ledger only points into logs, so the caller reads those. */
  public Judgement judge(Function<LogPointer, Optional<LogExcerpt>> logs) {
    Header header = ledger.header();
    Events events = first.events;
    Timing timing = new Timing(first, header.startedEpochMillis());
    Biographies lives = new Biographies(events, suspects());
    ledger.replay(new SecondPass(timing, lives));
    Trust trust = Trust.of(first, fates);
    List<Strike> strikes = first.strikes.all();
    Evidence evidence =
        new Evidence(
            header,
            events,
            fates,
            first.tally.autoAcked(),
            strikes,
            first.shares.all(),
            timing,
            trust);
    Optional<String> skipped =
        events.of(Event.NotApplicable.class).map(Event.NotApplicable::reason).findAny();
    List<Ruling> rulings =
        skipped.isPresent()
            ? List.of()
            : CHECKERS.stream().flatMap(each -> each.rule(evidence).stream()).toList();
    List<Ruling> broken = with(Outcome.BROKEN, rulings);
    List<String> doubts =
        skipped.isPresent() ? List.of() : doubts(trust, with(Outcome.UNKNOWN, rulings));
    Verdict verdict = skipped.isPresent() ? Verdict.NOT_APPLICABLE : verdict(broken, doubts);

    Map<Integer, String> offenders = offenders(broken);

    List<Story> stories = new ArrayList<>();
    List<Moment> moments = new ArrayList<>();
    offenders.forEach(
        (id, problem) -> {
          Biography life = lives.of(id);
          stories.add(life.story(idText.apply(id), problem, strikes));
          life.moment().ifPresent(moments::add);
        });
    strayStories().forEach(stories::add);
    List<LogPointer> pointers =
        verdict == Verdict.PASS
            ? List.of()
            : LogPointer.all(events, strikes, moments.stream().findFirst());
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
            verdict,
            skipped.orElseGet(() -> reason(verdict, broken, doubts)),
            rulings.stream().map(Ruling::check).toList(),
            doubts,
            fates.messages(),
            strikes.stream().map(strike -> strike.summarise(events.toMillis())).toList(),
            evidence.autoAcked() && done.getTotalCount() == 0 ? null : Latency.of(done),
            Latency.of(timing.confirms().total()),
            timing.throughputPerSecond(),
            timing.phases().summarise(events.toMillis()),
            timing.buckets().timeline(),
            lanes,
            stories,
            Findings.of(events, lanes),
            pointers.stream().flatMap(pointer -> logs.apply(pointer).stream()).toList(),
            runInfo(header, events.toMillis().applyAsLong(events.endMicros())),
            header.stack(),
            header.hardware(),
            header.shortenedTimers(),
            events.of(Event.Note.class).map(Event.Note::text).distinct().toList(),
            header.settings());
    return new Judgement(summary, timing.done().text(), timing.confirms().text());
  }

  private static Verdict verdict(List<Ruling> broken, List<String> doubts) {
    if (!broken.isEmpty()) {
      return Verdict.FAIL;
    }
    return doubts.isEmpty() ? Verdict.PASS : Verdict.INCONCLUSIVE;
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

  private static List<Ruling> with(Outcome outcome, List<Ruling> rulings) {
    return rulings.stream().filter(each -> each.check().outcome() == outcome).toList();
  }

  /** An unknown outcome always leaves a doubt, whether or not its checker gave a reason. */
  private static List<String> doubts(Trust trust, List<Ruling> unknown) {
    Set<String> doubts = new LinkedHashSet<>(trust.doubts());
    unknown.stream()
        .map(each -> each.check().note())
        .filter(note -> !note.isEmpty() && trust.whole())
        .forEach(doubts::add);
    if (doubts.isEmpty()) {
      unknown.forEach(each -> doubts.add("\"" + each.check().key() + "\" could not be judged."));
    }
    return List.copyOf(doubts);
  }

  private String reason(Verdict verdict, List<Ruling> broken, List<String> doubts) {
    if (verdict == Verdict.FAIL) {
      String clauses =
          broken.stream().limit(MOST_CLAUSES).map(Ruling::clause).collect(Collectors.joining("; "));
      return clauses + (broken.size() > MOST_CLAUSES ? "; and more." : ".");
    }
    if (verdict == Verdict.INCONCLUSIVE) {
      return doubts.get(0).lines().findFirst().orElse("");
    }
    Messages messages = fates.messages();
    return "Of "
        + Words.count(messages.confirmed(), "confirmed message")
        + (messages.lost() == 0
            ? ", none was lost"
            : ", " + Words.number(messages.lost()) + " lost")
        + (messages.duplicated() > 0
            ? " and " + Words.number(messages.duplicated()) + " took effect twice, as is allowed"
            : first.events.of(Event.EffectsRead.class).allMatch(Event.EffectsRead::showsDuplicates)
                ? " and none took effect twice"
                : "")
        + "; every expectation held.";
  }

  /** Every message that {@link #offenders} may name, whichever expectations turn out broken. */
  private List<Integer> suspects() {
    return Stream.concat(
            Stream.of(Offence.values()).flatMap(offence -> fates.examples(offence).stream()),
            Stream.of(fates.mostDelivered()))
        .toList();
  }

  private Map<Integer, String> offenders(List<Ruling> broken) {
    Set<String> keys = broken.stream().map(each -> each.check().key()).collect(Collectors.toSet());
    Map<Integer, String> offenders = new LinkedHashMap<>();
    for (Offence offence : Offence.values()) {
      for (int id : keys.contains(offence.key) ? fates.examples(offence) : List.<Integer>of()) {
        if (offenders.size() < MOST_STORIES) {
          offenders.putIfAbsent(id, offence.problem);
        }
      }
    }
    if (keys.contains(DeliveryChecker.MAX_DELIVERIES)) {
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

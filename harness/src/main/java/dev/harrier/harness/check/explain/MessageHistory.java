package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.FaultRecord;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Story;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers all that happened to one message, and tells it as a story. */
public final class MessageHistory {
  private static final int FIRST_LINES = 24;
  private static final int LAST_LINES = 8;

  /**
   * The story of a message that lacks an effect goes on for this long after its last entry, because
   * a crash or a disconnection just after the ack may be why the effect is missing.
   */
  private static final long AFTERMATH_MICROS = 1_000_000;

  private record Line(long micros, String text) {}

  private final int id;
  private final Events events;
  private final List<Line> first = new ArrayList<>();
  private final Deque<Line> last = new ArrayDeque<>();
  private final Set<Integer> connections = new HashSet<>();
  private final List<String> ending = new ArrayList<>();
  private long skipped;

  private long endMicros;
  private long momentMicros;
  private @Nullable String holder;

  MessageHistory(int id, Events events) {
    this.id = id;
    this.events = events;
  }

  void sent(long at, MessageKind kind, long scheduled) {
    String what = kind == MessageKind.OK ? "" : " as a " + kind.text() + " message";
    add(
        scheduled,
        "scheduled"
            + what
            + (events.hasRequests() ? ", and sent " : ", and published ")
            + Words.time(at - scheduled)
            + " later");
  }

  void answered(long at, Answer answer) {
    if (events.hasRequests()) {
      return; // The request's own end says it all.
    }
    add(
        at,
        switch (answer) {
          case CONFIRMED -> "confirmed by the broker";
          case RETURNED -> "returned by the broker as unroutable";
          case NACKED -> "nacked by the broker";
          case NO_EXCHANGE -> "unanswered, because the exchange had been deleted";
        });
  }

  void delivered(long at, int connection, boolean redelivered) {
    connections.add(connection);
    if (holder == null) {
      holder = events.instanceOf(connection);
      momentMicros = at;
    }
    String how =
        events.carriesRequests(connection)
            ? "requested of "
            : redelivered ? "redelivered to " : "delivered to ";
    add(at, how + events.instanceOf(connection));
  }

  void settled(long at, int connection, Settlement how) {
    String by = events.instanceOf(connection);
    add(
        at,
        switch (how) {
          case ACKED ->
              (events.carriesRequests(connection) ? "accepted with a 2xx by " : "acked by ") + by;
          case REQUEUED -> "handed back to the queue by " + by;
          case REJECTED -> "rejected by " + by;
          case AUTO_ACKED -> "acked automatically on its way to " + by;
          case SWALLOWED -> "settled by " + by + " on a dead connection: the broker never heard";
          case FAILED -> "the request to " + by + " ended with no 2xx";
          case WITHHELD -> "acked by " + by + ", but the fault kept the ack from the broker";
        });
  }

  void found(String queue, Place place) {
    if (ending.size() < FIRST_LINES) {
      ending.add((place == Place.EXPIRED ? "found expired in " : "found in ") + queue);
    }
  }

  /** The instance that had the message first, and when it got it. */
  public Optional<Moment> moment() {
    return Optional.ofNullable(holder).map(instance -> new Moment(instance, momentMicros));
  }

  public Story story(String problem, List<FaultRecord> faults, EffectLines effects) {
    List<Line> lines = new ArrayList<>(first);
    if (skipped > 0) {
      lines.add(new Line(last.getFirst().micros(), "... " + Words.count(skipped, "more step")));
    }
    lines.addAll(last);
    if (!first.isEmpty()) {
      long until =
          effects.complete(id) || events.has(Event.StepTried.class)
              ? Math.max(endMicros, steps().mapToLong(Line::micros).max().orElse(0))
              : aftermathEnd();
      context(faults)
          .filter(line -> line.micros() >= first.get(0).micros())
          .filter(line -> line.micros() <= until)
          .limit(FIRST_LINES)
          .forEach(lines::add);
    }
    steps().forEach(lines::add);
    lines.sort(Comparator.comparingLong(Line::micros));
    LongUnaryOperator toMillis = events.toMillis();
    return new Story(
        effects.idText().apply(id),
        problem,
        Stream.concat(
                lines.stream()
                    .map(line -> new Story.Line(toMillis.applyAsLong(line.micros()), line.text())),
                Stream.concat(ending.stream(), effects.of(id).stream())
                    .map(text -> new Story.Line(null, text)))
            .toList());
  }

  /** The steps that were taken for it, and the fault that was aimed at one of them. */
  private Stream<Line> steps() {
    return Stream.concat(
        events
            .timed(Event.StepTaken.class)
            .filter(each -> each.event().ids().contains(id))
            .limit(FIRST_LINES)
            .map(
                each ->
                    new Line(
                        each.micros(),
                        each.event().instance()
                            + " sent "
                            + each.event().label()
                            + " to "
                            + each.event().server())),
        events
            .of(Event.StepTried.class)
            .filter(each -> each.hit() && each.firstId() <= id && id < each.endId())
            .map(each -> new Line(each.atMicros(), "fault: " + each.evidence())));
  }

  private long aftermathEnd() {
    return events
        .timed(Event.Exited.class)
        .filter(exit -> exit.micros() > endMicros && exit.event().instance().equals(holder))
        .mapToLong(Events.At::micros)
        .reduce(endMicros + AFTERMATH_MICROS, Math::min);
  }

  private Stream<Line> context(List<FaultRecord> faults) {
    Set<String> holders = connections.stream().map(events::instanceOf).collect(Collectors.toSet());
    List<Line> lines = new ArrayList<>();
    faults.stream()
        .filter(fault -> fault.hit)
        .forEach(
            hit ->
                lines.add(new Line(hit.startMicros, "fault: " + hit.kind + " on " + hit.target)));
    long end = events.endMicros();
    for (Events.At<Event> each : events.all()) {
      String text = null;
      if (each.event() instanceof Event.Disconnected gone
          && connections.contains(gone.connection())) {
        text =
            "the connection of " + events.instanceOf(gone.connection()) + " ended: " + gone.why();
      } else if (each.event() instanceof Event.Exited exit && holders.contains(exit.instance())) {
        text = exit.instance() + " exited with code " + exit.code();
      } else if (each.event() instanceof Event.Draining drain
          && holders.contains(drain.instance())) {
        text = drain.instance() + " was asked to stop";
      }
      if (text != null && each.micros() < end) {
        lines.add(new Line(each.micros(), text));
      }
    }
    return lines.stream();
  }

  private void add(long micros, String text) {
    endMicros = Math.max(endMicros, micros);
    if (first.size() < FIRST_LINES) {
      first.add(new Line(micros, text));
      return;
    }
    last.add(new Line(micros, text));
    if (last.size() > LAST_LINES) {
      last.removeFirst();
      skipped++;
    }
  }
}

package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.FaultRecord;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Event.Habit;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Lane.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Risky habits that the wire showed. They explain a verdict and never change it. */
public final class Findings {
  private static final int LONG_HEARTBEAT_SECONDS = 20;
  private static final long IDLE_MILLIS = 10_000;
  private static final int MANY_EXITS = 10;

  private final Events events;
  private final List<Finding> findings = new ArrayList<>();

  private Findings(Events events) {
    this.events = events;
  }

  public static List<Finding> of(
      Events events, List<Lane> lanes, List<FaultRecord> faults, IntFunction<String> idText) {
    Findings all = new Findings(events);
    all.subscriptions();
    all.earlyAcks(idText);
    all.heartbeats();
    all.usage();
    all.repeatedExits();
    all.add(
        "no-subscription",
        "A live process had no subscription",
        lanes.stream().flatMap(lane -> all.unsubscribed(lane, faults)),
        "Watch the subscription itself, not the process or isOpen(), and subscribe again or exit.");
    return all.findings;
  }

  /** Some scenarios allow any number of exits, and would say nothing of a service that loops. */
  private void repeatedExits() {
    add(
        "repeated-exits",
        "A process keeps exiting by itself",
        events
            .of(Event.Exited.class)
            .filter(exit -> !exit.planned())
            .collect(
                Collectors.groupingBy(Event.Exited::instance, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .filter(each -> each.getValue() >= MANY_EXITS)
            .limit(1)
            .map(each -> each.getKey() + " exited " + Words.number(each.getValue()) + " times"),
        "See the end of its log. If a port or a name is taken, give each instance its own with ${port} or ${instance}.");
  }

  private void subscriptions() {
    add(
        "auto-ack",
        "Messages are acknowledged automatically",
        events
            .of(Event.Subscribed.class)
            .filter(Event.Subscribed::autoAck)
            .map(each -> who(each.connection(), "consumed " + each.queue() + " with no-ack set")),
        "Acknowledge by hand, after the work. With auto-ack a crash loses all that was in flight.");
    add(
        "unlimited-prefetch",
        "Prefetch is unlimited",
        events
            .of(Event.Subscribed.class)
            .filter(each -> !each.autoAck() && each.prefetch() == 0)
            .map(each -> who(each.connection(), "consumed " + each.queue() + " with no basic.qos")),
        "Set a prefetch, such as 50, before subscribing, so that one instance cannot hoard a backlog.");
  }

  private void earlyAcks(IntFunction<String> idText) {
    add(
        "ack-before-effect",
        "Messages are acknowledged before their effect",
        events
            .of(Event.AckedEarly.class)
            .filter(each -> events.of(Event.Subscribed.class).noneMatch(Event.Subscribed::autoAck))
            .map(each -> idText.apply(each.id()) + " had its effect only after its ack"),
        "Acknowledge after the effect, or after storing the work where it outlives the process."
            + " A crash between the two loses the message.");
  }

  /** The heartbeats of the connections that consumed the work queue. */
  private Stream<Event.Tuned> heartbeatsAgreed() {
    Set<Integer> consuming =
        events
            .of(Event.Subscribed.class)
            .map(Event.Subscribed::connection)
            .collect(Collectors.toSet());
    return events.of(Event.Tuned.class).filter(each -> consuming.contains(each.connection()));
  }

  private void heartbeats() {
    add(
        "no-heartbeat",
        "Heartbeats are off",
        heartbeatsAgreed()
            .filter(each -> each.heartbeatSeconds() == 0)
            .map(each -> who(each.connection(), "agreed on a heartbeat of 0")),
        "Ask for a heartbeat of 5 to 20 s. Without one, neither side notices a dead connection.");
    add(
        "long-heartbeat",
        "The heartbeat is long",
        heartbeatsAgreed()
            .filter(each -> each.heartbeatSeconds() > LONG_HEARTBEAT_SECONDS)
            .map(each -> who(each.connection(), "agreed on " + each.heartbeatSeconds() + " s")),
        "Ask for a heartbeat of 5 to 20 s. A dead connection is noticed after two or three of them.");
  }

  private void usage() {
    add(
        "unknown-ack",
        "A delivery was settled twice, or with an unknown tag",
        observed(Habit.UNKNOWN_ACK),
        "Settle each delivery once, on the channel that it came on. The broker closes the channel"
            + " otherwise, and requeues all that it held.");
    add(
        "no-confirms",
        "Messages are published without confirms",
        observed(Habit.PUBLISH_WITHOUT_CONFIRMS),
        "Turn publisher confirms on, and acknowledge the input only once its output is confirmed.");
    add(
        "shared-connection",
        "One connection both publishes and consumes",
        observed(Habit.SHARED_CONNECTION),
        "Publish on a connection of its own. A memory alarm blocks a publisher, and its acks too.");
    add(
        "close-without-cancel",
        "A channel was closed without a cancel",
        observed(Habit.CLOSE_WITHOUT_CANCEL, connection -> !hasStandby(connection)),
        "To stop: cancel the consumer, finish and settle what is held, and only then close.");
  }

  /**
   * Where one consumer at a time is served, a cancel lets the next start on later messages while
   * earlier ones are still held. A close hands those back first, and so keeps the order.
   */
  private boolean hasStandby(int connection) {
    return events
        .of(Event.ServiceListed.class)
        .filter(service -> service.instances().contains(events.instanceOf(connection)))
        .findAny()
        .map(Event.ServiceListed::oneActive)
        .orElseGet(() -> events.has(Event.OneActiveConsumer.class));
  }

  private Stream<String> observed(Habit habit) {
    return observed(habit, connection -> true);
  }

  private Stream<String> observed(Habit habit, IntPredicate onConnection) {
    return events
        .of(Event.Observed.class)
        .filter(each -> each.habit() == habit && onConnection.test(each.connection()))
        .map(each -> who(each.connection(), each.detail()));
  }

  private Stream<String> unsubscribed(Lane lane, List<FaultRecord> faults) {
    if (events
        .of(Event.StoodBy.class)
        .anyMatch(each -> events.instanceOf(each.connection()).equals(lane.instance()))) {
      return Stream.empty();
    }
    long longest = 0;
    long current = 0;
    for (Lane.Span span : lane.spans()) {
      boolean idle = span.state() == State.CONNECTED || span.state() == State.CUT_OFF;
      current =
          idle && span.endMillis() > 0 ? current + ownMillis(span, lane.instance(), faults) : 0;
      longest = Math.max(longest, current);
    }
    return longest < IDLE_MILLIS
        ? Stream.empty()
        : Stream.of(
            lane.instance() + " ran for " + Words.time(longest * 1000) + " with none that worked");
  }

  /** The span's length, less the time in which a fault left nothing to subscribe to. */
  private long ownMillis(Lane.Span span, String instance, List<FaultRecord> faults) {
    LongUnaryOperator toMillis = events.toMillis();
    long own = span.endMillis() - span.startMillis();
    for (FaultRecord fault : faults) {
      for (FaultRecord.Resumption each : fault.resumptions) {
        if (each.instance.equals(instance)) {
          long from = Math.max(span.startMillis(), toMillis.applyAsLong(fault.startMicros));
          long to = Math.min(span.endMillis(), toMillis.applyAsLong(each.sinceMicros));
          own -= Math.max(0, to - from);
        }
      }
    }
    return Math.max(0, own);
  }

  private String who(int connection, String did) {
    return events.instanceOf(connection) + " " + did;
  }

  private void add(String key, String title, Stream<String> occurrences, String remedy) {
    List<String> all = occurrences.toList();
    if (!all.isEmpty()) {
      String more = all.size() == 1 ? "." : " (seen " + Words.number(all.size()) + " times).";
      findings.add(new Finding(key, title, all.get(0) + more, remedy));
    }
  }
}

package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Event.Habit;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Lane.State;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Risky habits that the wire showed. They explain a verdict and never change it. */
final class Findings {
  private static final int LONG_HEARTBEAT_SECONDS = 20;
  private static final long IDLE_MILLIS = 10_000;

  private final Events events;
  private final List<Finding> findings = new ArrayList<>();

  private Findings(Events events) {
    this.events = events;
  }

  static List<Finding> of(Events events, List<Lane> lanes) {
    Findings all = new Findings(events);
    all.subscriptions();
    all.heartbeats();
    all.habits();
    all.add(
        "no-subscription",
        "A live process had no subscription",
        lanes.stream().flatMap(Findings::unsubscribed),
        "Watch the subscription itself, not the process or isOpen(), and subscribe again or exit.");
    return all.findings;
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

  private void heartbeats() {
    add(
        "no-heartbeat",
        "Heartbeats are off",
        events
            .of(Event.Tuned.class)
            .filter(each -> each.heartbeatSeconds() == 0)
            .map(each -> who(each.connection(), "agreed on a heartbeat of 0")),
        "Ask for a heartbeat of 5 to 20 s. Without one, neither side notices a dead connection.");
    add(
        "long-heartbeat",
        "The heartbeat is long",
        events
            .of(Event.Tuned.class)
            .filter(each -> each.heartbeatSeconds() > LONG_HEARTBEAT_SECONDS)
            .map(each -> who(each.connection(), "agreed on " + each.heartbeatSeconds() + " s")),
        "Ask for a heartbeat of 5 to 20 s. A dead connection is noticed after two or three of them.");
  }

  private void habits() {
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
        observed(Habit.CLOSE_WITHOUT_CANCEL),
        "To stop: cancel the consumer, finish and settle what is held, and only then close.");
  }

  private Stream<String> observed(Habit habit) {
    return events
        .of(Event.Observed.class)
        .filter(each -> each.habit() == habit)
        .map(each -> who(each.connection(), each.detail()));
  }

  private static Stream<String> unsubscribed(Lane lane) {
    long longest = 0;
    long current = 0;
    for (Lane.Span span : lane.spans()) {
      boolean idle = span.state() == State.CONNECTED || span.state() == State.CUT_OFF;
      current = idle && span.endMillis() > 0 ? current + span.endMillis() - span.startMillis() : 0;
      longest = Math.max(longest, current);
    }
    return longest < IDLE_MILLIS
        ? Stream.empty()
        : Stream.of(
            lane.instance() + " ran for " + Words.time(longest * 1000) + " with none that worked");
  }

  private String who(int connection, String did) {
    return events.instanceOf(connection) + " " + did;
  }

  private void add(String key, String title, Stream<String> sightings, String remedy) {
    List<String> all = sightings.toList();
    if (!all.isEmpty()) {
      String more = all.size() == 1 ? "." : " (seen " + Words.number(all.size()) + " times).";
      findings.add(new Finding(key, title, all.get(0) + more, remedy));
    }
  }
}

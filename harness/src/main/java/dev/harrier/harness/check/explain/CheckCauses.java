package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.rules.Evidence;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Lane;
import java.util.List;
import java.util.Optional;

/** Causes and remedies for the broken expectations that do not count offending messages. */
final class CheckCauses {
  private CheckCauses() {}

  private record Advice(String key, String title, String remedy) {}

  private static final Advice UNKNOWN =
      new Advice(
          "no-common-cause",
          "The ledger does not show the cause",
          "Read the timeline beside the service's logs.");

  private static final Advice STAYED =
      new Advice(
          "stayed-on-cut-off-node",
          "At the deadline the instance was subscribed, and a partition had cut a node off",
          "A node that is cut off keeps its connections and answers heartbeats. When deliveries stop, check that the node can still reach the queue, and connect to another if not.");

  static Cause of(Check check, Evidence evidence, List<Lane> lanes) {
    Advice advice =
        check.key().equals(Expectation.RESUMES_WITHIN.key())
            ? stateAtDeadline(evidence, lanes)
                .map(
                    state ->
                        state == Lane.State.SUBSCRIBED && missedFailover(evidence)
                            ? STAYED
                            : notResumed(state))
                .orElse(UNKNOWN)
            : Expectation.withKey(check.key()).map(CheckCauses::adviceOn).orElse(UNKNOWN);
    String measured =
        "%s: expected %s, measured %s.".formatted(check.key(), check.expected(), check.measured());
    return new Cause(advice.key(), check.key(), 0, advice.title(), measured, advice.remedy());
  }

  /** Whether an instance was late whose clock ran from the start of a partition. */
  private static boolean missedFailover(Evidence evidence) {
    long limit = evidence.limit(Expectation.RESUMES_WITHIN).orElse(0L);
    return evidence.faults().stream()
        .filter(fault -> fault.kind.equals("partition"))
        .flatMap(
            fault ->
                fault.resumptions.stream().filter(each -> each.sinceMicros == fault.startMicros))
        .anyMatch(each -> each.doneMicros == null || each.doneMicros - each.sinceMicros > limit);
  }

  /** What the first instance that missed the deadline was doing when it passed. */
  private static Optional<Lane.State> stateAtDeadline(Evidence evidence, List<Lane> lanes) {
    long limit = evidence.limit(Expectation.RESUMES_WITHIN).orElse(0L);
    return evidence.faults().stream()
        .flatMap(fault -> fault.resumptions.stream())
        .filter(each -> each.doneMicros == null || each.doneMicros - each.sinceMicros > limit)
        .flatMap(
            late -> {
              long deadline = evidence.events().toMillis().applyAsLong(late.sinceMicros + limit);
              return lanes.stream()
                  .filter(lane -> lane.instance().equals(late.instance))
                  .flatMap(lane -> lane.spans().stream())
                  .filter(span -> span.startMillis() <= deadline && deadline < span.endMillis());
            })
        .map(Lane.Span::state)
        .findFirst();
  }

  private static Advice notResumed(Lane.State state) {
    return switch (state) {
      case CUT_OFF ->
          new Advice(
              "not-reconnected",
              "At the deadline the instance had no working connection",
              "Notice a dead connection sooner, with a short heartbeat or a probe of its own, and reconnect with a short backoff that never gives up.");
      case CONNECTED ->
          new Advice(
              "not-resubscribed",
              "At the deadline the instance was connected, and had no subscription",
              "Subscribe again after a reconnection, a closed channel and a cancel by the broker.");
      case SUBSCRIBED ->
          new Advice(
              "subscribed-but-stuck",
              "At the deadline the instance was subscribed, and had completed nothing",
              "Look for a handler that waits without a timeout, or for acks sent on a channel that has closed.");
      case STARTING, DEAD ->
          new Advice(
              "not-restarted",
              "At the deadline the instance was not up again",
              "Retry the first connection instead of exiting, and connect early in the start-up.");
      case PAUSED, DRAINING -> UNKNOWN;
    };
  }

  private static Advice adviceOn(Expectation key) {
    return switch (key) {
      case HELD_DONE_WITHIN ->
          new Advice(
              "held-too-long",
              "The messages that the instance held at the fault were done late, or never",
              "The broker frees them only when it sees their channel close. Ask for a short heartbeat, close an abandoned connection, and give the handler a timeout.");
      case PROGRESS_WITHIN, MAX_GAP ->
          new Advice(
              "work-stood-still",
              "Work stood still while messages waited",
              "Subscribe again after any failure, settle every delivery, and do not let a failing message block those behind it.");
      case MAX_DELIVERIES, REDELIVERED ->
          new Advice(
              "redelivered-too-often",
              "Messages went back to the queue more often than is allowed",
              "Retry after a delay and park after the last attempt, instead of requeueing. Finish what is held before closing a channel.");
      case CRASHES ->
          new Advice(
              "exited-by-itself",
              "A process exited without being asked to",
              "Handle the error at the end of its log, and reconnect. If it exits on purpose to be restarted, expect \"crashes: any\".");
      case UNCLEAN_EXITS, DRAINS_WITHIN ->
          new Advice(
              "did-not-drain",
              "A process did not stop cleanly and in time",
              "On SIGTERM, cancel the consumer, finish and settle what is held, close the connection and exit.");
      case MAX_HELD ->
          new Advice(
              "held-too-many",
              "One instance held too many messages",
              "Set a prefetch before subscribing, or lower it.");
      case DISTURBED, RESUBSCRIBES_WITHIN ->
          new Advice(
              "channel-not-recovered",
              "A closed channel was not recovered quickly and on its own",
              "Open a new channel and subscribe again at once, and keep the connection and its other channels.");
      case LISTED_WITHIN ->
          new Advice(
              "presence-not-renewed",
              "Presence keys stayed away after they had expired",
              "Write the whole key at each renewal, instead of only extending its expiry.");
      case P50, P99, P999, CAPACITY ->
          new Advice(
              "too-slow",
              "Messages were done later than the latency limit allows",
              "Read \"Messages waiting\" on the timeline. A backlog calls for more consumers or a larger prefetch, and many unacknowledged messages for a quicker handler or more handlers at once.");
      default -> UNKNOWN;
    };
  }
}

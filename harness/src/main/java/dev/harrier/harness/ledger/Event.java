package dev.harrier.harness.ledger;

import dev.harrier.reports.summary.Steps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happens too seldom to need a compact form. Stored as JSON under the record's name, so names
 * and components are part of the format.
 */
public sealed interface Event {
  /** What a doubt puts in question. */
  enum Scope {
    /** The evidence may be incomplete: neither loss nor a missed deadline can be proved. */
    EVIDENCE,
    /** The harness itself was late: a missed deadline cannot be proved. */
    TIMING,
    /** Less was tested than the scenario asks. What did break is still proved. */
    COVERAGE
  }

  /** Client behaviour that only the wire shows. */
  enum Habit {
    UNKNOWN_ACK,
    PUBLISH_WITHOUT_CONFIRMS,
    SHARED_CONNECTION,
    CLOSE_WITHOUT_CANCEL
  }

  /** A reason why the harness cannot know. */
  record Doubt(Scope scope, String reason) implements Event {}

  record Note(String text) implements Event {}

  /** The scenario needs something that the subject does not offer, so nothing was run. */
  record NotApplicable(String reason) implements Event {}

  /** The expectations that the user wrote for this scenario. A pass needs each to be judged. */
  record Required(List<String> keys) implements Event {}

  /** The work queue serves one consumer at a time, and the other instances stand by. */
  record OneActiveConsumer() implements Event {}

  /** A subscription was refused, because another consumer has the work queue to itself. */
  record StoodBy(int connection) implements Event {}

  /** A message had no effect when it was acknowledged, and had one later. */
  record AckedEarly(int id) implements Event {}

  /** Until this fault ends, the work queue may be out of reach through no act of the subject. */
  record QueueAway(int fault) implements Event {}

  /**
   * One service of a subject that has several services or queues, or takes its load as requests.
   *
   * @param oneActive whether one of its queues serves one consumer at a time
   */
  record ServiceListed(
      String name,
      List<String> instances,
      List<String> queues,
      boolean servesHttp,
      boolean oneActive)
      implements Event {}

  /**
   * A process has begun to accept requests. Each is recorded as a delivery on this connection, and
   * its 2xx as an ack.
   */
  record Serving(int connection, String instance) implements Event {}

  /**
   * The steps from this one on are those of one service, for the messages of one queue.
   *
   * @param name what tells this handler from the subject's others
   * @param queue where the load entered; empty if it has only one way in
   */
  record HandlerFound(int firstStep, String name, String service, String queue) implements Event {}

  record LoadStarted() implements Event {}

  /** Nothing waits at the broker, and effects are quiet. */
  record Settled() implements Event {}

  /** Work waited and nothing moved for this long. */
  record Stalled(long idleMicros, String waiting) implements Event {}

  /** The run is over; what follows is the harness's own clearing up. */
  record Stopping() implements Event {}

  record QueuesRead(long unidentified) implements Event {}

  /** Every source has been read. The components speak for a source with no {@link SourceRead}. */
  record EffectsRead(boolean showsDuplicates, boolean survivesKill) implements Event {}

  /** One of the subject's effects, under the number that its entries use. */
  record EffectNamed(int effect, String name, boolean exactlyOnce, boolean hasValues)
      implements Event {}

  /**
   * One effect's source has been read in full.
   *
   * @param hidesOrder why its entries may not be in the order of the effects; null if they are
   */
  record SourceRead(
      int effect, boolean showsDuplicates, boolean survivesKill, @Nullable String hidesOrder)
      implements Event {}

  /**
   * The subject promises that the effects of one key come in the order sent.
   *
   * @param inSequence whether a route takes messages in the order sent, as a channel does. If not,
   *     as with HTTP requests, a message follows only those that were confirmed before it was sent.
   */
  record Ordered(int keys, boolean inSequence) implements Event {}

  /** A message passes through several services, and a poison one fails in only one of them. */
  record SeveralHops() implements Event {}

  /** One of the first wrong values. {@code seen} is null where the record lacks the field. */
  record WrongValue(int id, int effect, String field, String expected, @Nullable String seen)
      implements Event {}

  /** The last entry of a complete ledger. */
  record End() implements Event {}

  record Depth(long ready, long unacknowledged) implements Event {}

  /** A queue that held messages at the end, under the number that their entries use. */
  record QueueNamed(int queue, String name) implements Event {}

  /** Effects whose id was never sent. */
  record Stray(String id, long count) implements Event {}

  /** What the effect source showed of a repeated effect. */
  record EffectDetail(int id, String text) implements Event {}

  record Invariant(String name, String expected, String actual, boolean held) implements Event {}

  /** The log is named relative to the run folder. */
  record Started(String instance, String log) implements Event {}

  /** How long an instance's current log was at this moment. */
  record LogMark(String instance, long bytes) implements Event {}

  record Draining(String instance) implements Event {}

  record Paused(String instance, boolean paused) implements Event {}

  /** An exit is planned if the harness signalled the process first. */
  record Exited(String instance, int code, boolean planned) implements Event {}

  /** The outcome of a graceful stop that a fault asked for. */
  record Drained(String instance, long micros, boolean clean, String how) implements Event {}

  record Connected(int connection, String instance) implements Event {}

  record Tuned(int connection, int heartbeatSeconds) implements Event {}

  /** A prefetch of 0 is unlimited. */
  record Subscribed(int connection, String queue, boolean autoAck, int prefetch) implements Event {}

  record Unsubscribed(int connection, String why) implements Event {}

  /** The connection was silently dropped. */
  record CutOff(int connection) implements Event {}

  record Disconnected(int connection, String why) implements Event {}

  record Observed(int connection, Habit habit, String detail) implements Event {}

  record FaultBegan(int fault, String kind, String target) implements Event {}

  /** The moment at which an aimed fault landed. */
  record FaultLanded(int fault, long atMicros) implements Event {}

  record FaultEnded(int fault, boolean hit, String evidence) implements Event {}

  /**
   * The instance has resumed once it completes a message that is delivered after this entry. The
   * time is counted from {@code sinceMicros}.
   */
  record Interrupted(int fault, String instance, long sinceMicros) implements Event {}

  /** The deliveries that were outstanding when the fault landed. */
  record Held(int fault, List<Integer> ids, long sinceMicros) implements Event {}

  /** Whether, and after how long, every instance's presence key was back. */
  record Relisted(int fault, boolean all, long micros) implements Event {}

  /** From now until the fault ends, the instances should do this part of the work. */
  record ShareWanted(int fault, List<String> instances, double share, double tolerance)
      implements Event {}

  /** A figure that a fault took, judged under its key. A time is in microseconds. */
  record Measured(String key, long value) implements Event {}

  /** The range of a count that the relay took over a stretch of time, judged under its key. */
  record Counted(String key, long wanted, long fewest, long most) implements Event {}

  /**
   * A step of the handler, and the faults that are planned for it.
   *
   * @param occurrence which of a message's steps with this label it is, counting from 1
   * @param withId whether it, or its transaction, names the message
   * @param afterSettlement whether the delivery has been settled by then
   * @param tracedId a message that took this step and met no fault
   */
  record StepFound(
      int step,
      Steps.Path path,
      String server,
      String label,
      int occurrence,
      boolean withId,
      boolean replies,
      boolean settles,
      boolean afterSettlement,
      int tracedId,
      List<Steps.Fault> faults)
      implements Event {}

  /**
   * One injection at a step. The ids from {@code firstId} up to {@code endId} were sent for it
   * alone.
   *
   * @param hitIds those that the step was taken for
   * @param settled whether all were settled in the time allowed
   */
  record StepTried(
      int step,
      Steps.Fault fault,
      boolean underBacklog,
      boolean hit,
      String evidence,
      long atMicros,
      int firstId,
      int endId,
      List<Integer> hitIds,
      boolean settled)
      implements Event {}

  /** An instance sent a request or a publish for these messages. */
  record StepTaken(String instance, String server, String label, List<Integer> ids)
      implements Event {}

  /** Something that the trial of every step left out. */
  record StepBound(String text) implements Event {}

  /** The effect passes over no connection, so processes were only frozen and killed beside it. */
  record OffTheWire(int freezes, int kills) implements Event {}
}

package dev.harrier.harness.topology;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.subject.Input;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.TopologySpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A subject's queues in one sandbox. Thread-safe. */
public final class Topology {
  /** Some clients subscribe first, and bind the queue after that. */
  private static final Duration LATE_BINDING = Duration.ofSeconds(5);

  private final Sandbox sandbox;
  private final Subject subject;
  private final QueueSettings settings;
  private final Roles roles;
  private final Declarer declarer;

  private Topology(Sandbox sandbox, Subject subject, QueueSettings settings) {
    this.sandbox = sandbox;
    this.subject = subject;
    this.settings = settings;
    this.roles = new Roles(subject.topology(), subject.queues());
    this.declarer = new Declarer(sandbox, subject, settings);
    subject.workQueues().forEach(queue -> roles.name(queue, QueueRole.WORK));
    outputs().forEach(output -> roles.name(output.queue(), QueueRole.OUTPUT));
    declarer.deadLetterQueues().forEach(queue -> roles.name(queue, QueueRole.PARKING));
  }

  /**
   * Makes what must exist before the subject starts. Call {@link #confirm} once it has subscribed.
   */
  public static Topology prepare(Sandbox sandbox, Subject subject, QueueSettings settings) {
    var topology = new Topology(sandbox, subject, settings);
    topology.declarer.beforeStart();
    return topology;
  }

  /**
   * Checks the topology of a subject that has subscribed, and completes it.
   *
   * @return a sentence for each thing that the reader of the report should know
   * @throws InputException if the subject file does not describe what is there
   */
  public synchronized List<String> confirm() {
    if (declarer.declaresWorkQueues()) {
      declarer.declareOutput();
      return List.of();
    }
    var own = new OwnTopology(subject, sandbox.queues(), sandbox.bindings());
    own.check();
    declarer.limitDeliveries(own.queues());
    declarer.declareOutput();
    roles.observe(own.queues(), own.bindings());
    return own.notes(settings, this::roleOf);
  }

  /** Gives a service that has subscribed a moment to bind its queues. */
  public void awaitRoutes() throws InterruptedException {
    for (TopologySpec spec : subject.queues()) {
      Poll.until(
          () ->
              spec.exchange().isEmpty()
                  || sandbox.bindings().stream()
                      .anyMatch(each -> each.destination().equals(spec.queue())),
          LATE_BINDING,
          Duration.ofMillis(100));
    }
  }

  public Declarer declarer() {
    return declarer;
  }

  /** Where the load goes. */
  public List<Input> inputs() {
    return subject.inputs();
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  /** The queue that a fault on one queue means: the first work queue, or a producer's output. */
  public String queue() {
    return Stream.concat(
            subject.queues().stream().map(TopologySpec::queue),
            outputs().map(EffectSpec.OutputQueue::queue))
        .findFirst()
        .orElse(subject.topology().queue());
  }

  /** The work queues that exist, as they are now. */
  public List<QueueState> workQueues() {
    return sandbox.queues().stream().filter(each -> isWorkQueue(each.name())).toList();
  }

  public boolean isWorkQueue(String name) {
    return subject.workQueues().contains(name);
  }

  public QueueSettings settings() {
    return settings;
  }

  /** A queue as it is now, if it exists. */
  public Optional<QueueState> find(String queue) {
    return sandbox.queues().stream().filter(each -> each.name().equals(queue)).findAny();
  }

  /** The role of any queue of the vhost. Asks the broker about one that it has not met before. */
  public synchronized QueueRole roleOf(String queue) {
    if (roles.of(queue).isEmpty()) {
      roles.observe(sandbox.queues(), sandbox.bindings());
    }
    return roles.of(queue).orElse(QueueRole.WORK);
  }

  /** Why the output queue, which is read only at the end, may have lost effects by then. */
  public Optional<String> lossyOutput() {
    return outputs()
        .flatMap(output -> find(output.queue()).stream())
        .filter(QueueState::dropsUnread)
        .findFirst()
        .map(
            queue ->
                "The output queue "
                    + queue.name()
                    + " has a TTL or a length limit, so it may have dropped effects before Harrier"
                    + " read them. Bind a queue of Harrier's own with effects.exchange.");
  }

  /** Whether every queue has a leader, and so can say what it holds. */
  public boolean answers() {
    try {
      sandbox.queues();
      return true;
    } catch (StackException noLeader) {
      return false;
    }
  }

  /** Whether no work or delay queue holds a message. */
  public boolean isIdle() {
    return sandbox.queues().stream()
        .filter(queue -> queue.total() > 0)
        .map(queue -> roleOf(queue.name()))
        .noneMatch(role -> role == QueueRole.WORK || role == QueueRole.DELAY);
  }

  /** Whether some message waits for a retry, in a delay queue or inside a work queue. */
  public boolean holdsDelayedMessages() {
    return sandbox.queues().stream()
        .anyMatch(
            queue ->
                queue.delayed() > 0
                    || (queue.total() > 0 && roleOf(queue.name()) == QueueRole.DELAY));
  }

  private Stream<EffectSpec.OutputQueue> outputs() {
    return subject.effects().outputQueues().stream();
  }
}

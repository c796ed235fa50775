package dev.harrier.harness.topology;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Binding;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.TopologySpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A subject's queues in one sandbox. Thread-safe. */
public final class Topology {
  private static final String LIMITS = "harrier-limits";

  /** Some clients subscribe first, and bind the queue after that. */
  private static final Duration LATE_BINDING = Duration.ofSeconds(5);

  private final Sandbox sandbox;
  private final Subject subject;
  private final TopologySpec spec;
  private final QueueSettings settings;
  private final Roles roles;
  private final Set<String> declared = new HashSet<>();

  private Topology(Sandbox sandbox, Subject subject, QueueSettings settings) {
    this.sandbox = sandbox;
    this.subject = subject;
    this.spec = subject.topology();
    this.settings = settings;
    this.roles = new Roles(spec);
    subject.workQueues().forEach(queue -> roles.name(queue, QueueRole.WORK));
    output().ifPresent(output -> roles.name(output.queue(), QueueRole.OUTPUT));
    if (declaredByHarness() && spec.deadLetter()) {
      roles.name(Declarations.deadLetterQueueOf(spec.queue()), QueueRole.PARKING);
    }
  }

  /**
   * Makes what must exist before the subject starts. Call {@link #confirm} once it has subscribed.
   */
  public static Topology prepare(Sandbox sandbox, Subject subject, QueueSettings settings) {
    var topology = new Topology(sandbox, subject, settings);
    topology.limit(false);
    topology.declare();
    return topology;
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  /** The work queue that the load is sent to. */
  public String queue() {
    return spec.queue();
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

  /** Where to publish; the default exchange is the empty string. */
  public String exchange() {
    return spec.exchange();
  }

  public String routingKey() {
    return Objects.requireNonNullElse(spec.routingKey(), spec.queue());
  }

  /** Whether there is nothing to publish to until an instance has started. */
  public boolean declaredByService() {
    return spec.declaredBy() == TopologySpec.Declarer.SERVICE;
  }

  /** Declares or imports what is not the service's to declare. */
  public void declare() {
    subject.definitions().ifPresent(sandbox::importDefinitions);
    if (declaredByHarness()) {
      var own = new Declarations(settings);
      own.workQueue(spec);
      if (!exchange().isEmpty()) {
        own.exchange(exchange());
        own.bind(exchange(), routingKey(), queue());
      }
      importOwn(own);
    }
    if (!declaredByService()) {
      declareOutput();
    }
  }

  /**
   * Checks the topology of a subject that has subscribed, and completes it.
   *
   * @return a sentence for each thing that the reader of the report should know
   * @throws InputException if the subject file does not describe what is there
   */
  public synchronized List<String> confirm() {
    if (declaredByHarness()) {
      declareOutput();
      return List.of();
    }
    List<QueueState> queues = sandbox.queues();
    QueueState work =
        queues.stream()
            .filter(queue -> queue.name().equals(queue()))
            .findFirst()
            .orElseThrow(
                () ->
                    mismatch(
                        "topology.queue",
                        Names.unknown(
                            "queue", queue(), queues.stream().map(QueueState::name).toList())));
    List<Binding> bindings = sandbox.bindings();
    Set<String> sources =
        bindings.stream().map(Binding::source).collect(Collectors.toCollection(TreeSet::new));
    if (!exchange().isEmpty() && !sources.contains(exchange())) {
      throw mismatch("topology.exchange", Names.unknown("exchange", exchange(), sources));
    }
    if (work.type().equals("quorum") && settings.deliveryLimit() != null) {
      limit(true);
    }
    declareOutput();
    roles.observe(queues, bindings);
    return notes(work, queues, bindings);
  }

  /** Gives a service that has subscribed a moment to bind the work queue. */
  public void awaitRoute() throws InterruptedException {
    Poll.until(
        () ->
            exchange().isEmpty()
                || sandbox.bindings().stream().anyMatch(each -> each.destination().equals(queue())),
        LATE_BINDING,
        Duration.ofMillis(100));
  }

  /** A queue as it is now, if it exists. */
  public Optional<QueueState> find(String queue) {
    return sandbox.queues().stream().filter(each -> each.name().equals(queue)).findAny();
  }

  /** Whether a broker's error names an output exchange whose type the harness had to guess. */
  public boolean guessedOutputExchangeIn(String error) {
    return ownDeclarationIn(error).isPresent()
        && output()
            .map(EffectSpec.OutputQueue::exchange)
            .filter(name -> !name.equals(exchange()))
            .filter(name -> error.contains(Declarations.exchangeInErrors(name)))
            .isPresent();
  }

  /** Removes that exchange. {@link #confirm} binds the output queue to the service's own. */
  public synchronized void leaveOutputExchangeToService() {
    String name = output().map(EffectSpec.OutputQueue::exchange).orElseThrow();
    sandbox.deleteExchange(name);
    declared.remove(Declarations.exchangeInErrors(name));
  }

  /** What to tell the user, if the broker's refusal names something that the harness declared. */
  public synchronized Optional<String> ownDeclarationIn(String refusal) {
    return declared.stream().noneMatch(refusal::contains)
        ? Optional.empty()
        : Optional.of(
            "The service declares something that Harrier had declared otherwise ("
                + refusal
                + "). Set topology.declared-by to service, or give topology.definitions.");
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
    return output()
        .flatMap(output -> find(output.queue()))
        .filter(QueueState::dropsUnread)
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

  /** Has a queue refuse publishes once it holds so many, in place of any policy that it has. */
  public void refuseBeyond(String queue, int length) {
    var own = new Declarations(settings);
    own.policy(
        "harrier-full",
        queue,
        1_000_000,
        Map.of("max-length", length, "overflow", "reject-publish"));
    own.importInto(sandbox);
  }

  private List<String> notes(QueueState work, List<QueueState> queues, List<Binding> bindings) {
    List<String> notes = new ArrayList<>();
    if (!Names.same(work.type(), settings.type().name())) {
      notes.add(
          "The subject's own "
              + work.type()
              + " queue was used, in place of the scenario's "
              + Names.kebab(settings.type().name())
              + " queue.");
    }
    if (settings.maxLength() != null) {
      notes.add("The length limit was applied with the queue's own overflow setting.");
    }
    for (QueueState other : queues) {
      boolean fed =
          bindings.stream()
              .anyMatch(
                  binding ->
                      binding.source().equals(exchange())
                          && binding.destination().equals(other.name()));
      if (fed
          && other.consumers() == 0
          && !other.equals(work)
          && roleOf(other.name()) == QueueRole.WORK) {
        notes.add(
            "Nothing consumes "
                + other.name()
                + ", which is also bound to "
                + exchange()
                + ". If it is another service's, list it under topology.output-queues.");
      }
    }
    return notes;
  }

  /**
   * A classic queue ignores the whole of a policy that has a delivery limit, so that key is added
   * only once the queue is known to be a quorum queue.
   */
  private void limit(boolean withDeliveryLimit) {
    Map<String, Object> limits = new HashMap<>();
    Optional.ofNullable(settings.ttl()).ifPresent(ttl -> limits.put("message-ttl", ttl.toMillis()));
    Optional.ofNullable(settings.maxLength()).ifPresent(length -> limits.put("max-length", length));
    Optional.ofNullable(settings.deliveryLimit())
        .filter(limit -> withDeliveryLimit)
        .ifPresent(limit -> limits.put("delivery-limit", limit));
    if (!limits.isEmpty()) {
      sandbox.setOperatorPolicy(LIMITS, Declarations.only(queue()), limits);
    }
  }

  private void declareOutput() {
    output()
        .ifPresent(
            output -> {
              var own = new Declarations(settings);
              if (find(output.queue()).isEmpty()) {
                own.queue(output.queue());
              }
              if (output.exchange() != null) {
                // It may be another service's to declare, and that service is not running.
                if (!sandbox.exchanges().contains(output.exchange())) {
                  own.exchange(output.exchange());
                }
                own.bind(output.exchange(), requireNonNull(output.routingKey()), output.queue());
              }
              importOwn(own);
            });
  }

  private synchronized void importOwn(Declarations own) {
    own.importInto(sandbox);
    declared.addAll(own.names());
  }

  private boolean declaredByHarness() {
    return !declaredByService() && spec.definitions() == null;
  }

  private Optional<EffectSpec.OutputQueue> output() {
    return subject.effects().outputQueue();
  }

  private InputException mismatch(String key, String problem) {
    return new InputException(
        subject.name() + ": " + key + " does not match what the broker holds: " + problem);
  }
}

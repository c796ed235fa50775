package dev.harrier.harness.topology;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.effect.EffectSpec;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.TopologySpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Makes the queues, exchanges and policies that are not the subject's to declare. Thread-safe. */
public final class Declarer {
  private final Sandbox sandbox;
  private final Subject subject;
  private final QueueSettings settings;

  /** Each queue and exchange that it has made, as the broker's errors name it. */
  private final Set<String> declared = ConcurrentHashMap.newKeySet();

  Declarer(Sandbox sandbox, Subject subject, QueueSettings settings) {
    this.sandbox = sandbox;
    this.subject = subject;
    this.settings = settings;
  }

  /** Whether a broker's error names an output exchange whose type the harness had to guess. */
  public boolean guessedOutputExchangeIn(String error) {
    return ownDeclarationIn(error).isPresent()
        && outputExchanges()
            .filter(
                name -> subject.queues().stream().noneMatch(spec -> spec.exchange().equals(name)))
            .anyMatch(name -> error.contains(Declarations.exchangeInErrors(name)));
  }

  /**
   * Removes that exchange. {@link Topology#confirm} binds the output queue to the service's own.
   */
  public void leaveOutputExchangeToService() {
    outputExchanges()
        .forEach(
            name -> {
              sandbox.deleteExchange(name);
              declared.remove(Declarations.exchangeInErrors(name));
            });
  }

  /** What to tell the user, if the broker's refusal names something that the harness declared. */
  public Optional<String> ownDeclarationIn(String refusal) {
    return declared.stream().noneMatch(refusal::contains)
        ? Optional.empty()
        : Optional.of(
            "The service declares something that Harrier had declared otherwise ("
                + refusal
                + "). Set topology.declared-by to service, or give topology.definitions.");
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

  /** Whether the harness makes every work queue, so that there is nothing to find out. */
  boolean declaresWorkQueues() {
    return subject.topology().definitions() == null
        && subject.queues().stream().allMatch(Declarer::isHarnesses);
  }

  Stream<String> deadLetterQueues() {
    return ownQueues()
        .filter(TopologySpec::deadLetter)
        .map(spec -> Declarations.deadLetterQueueOf(spec.queue()));
  }

  void beforeStart() {
    subject.queues().forEach(spec -> limit(spec.queue(), false));
    subject.definitions().ifPresent(sandbox::importDefinitions);
    var own = new Declarations(settings);
    ownQueues().forEach(own::workQueue);
    importOwn(own);
    if (subject.topology().declaredBy() != TopologySpec.Declarer.SERVICE) {
      declareOutput();
    }
  }

  /**
   * A classic queue ignores the whole of a policy that has a delivery limit, so that key is added
   * only once a queue is known to be a quorum queue.
   */
  void limitDeliveries(List<QueueState> queues) {
    for (QueueState queue : queues) {
      if (settings.deliveryLimit() != null
          && queue.type().equals("quorum")
          && subject.workQueues().contains(queue.name())) {
        limit(queue.name(), true);
      }
    }
  }

  void declareOutput() {
    outputs().forEach(this::declare);
  }

  private void declare(EffectSpec.OutputQueue output) {
    var own = new Declarations(settings);
    if (sandbox.queues().stream().noneMatch(each -> each.name().equals(output.queue()))) {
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
  }

  /** The TTL and the length limit are for the queues that the load enters. */
  private void limit(String queue, boolean withDeliveryLimit) {
    Map<String, Object> limits = new HashMap<>();
    if (subject.inputs().stream().anyMatch(input -> input.queue().equals(queue))) {
      Optional.ofNullable(settings.ttl())
          .ifPresent(ttl -> limits.put("message-ttl", ttl.toMillis()));
      Optional.ofNullable(settings.maxLength())
          .ifPresent(length -> limits.put("max-length", length));
    }
    Optional.ofNullable(settings.deliveryLimit())
        .filter(limit -> withDeliveryLimit)
        .ifPresent(limit -> limits.put("delivery-limit", limit));
    if (!limits.isEmpty()) {
      sandbox.setOperatorPolicy(
          "harrier-limits-" + subject.workQueues().indexOf(queue),
          Declarations.only(queue),
          limits);
    }
  }

  private void importOwn(Declarations own) {
    own.importInto(sandbox);
    declared.addAll(own.names());
  }

  private Stream<TopologySpec> ownQueues() {
    return subject.queues().stream().filter(Declarer::isHarnesses);
  }

  private static boolean isHarnesses(TopologySpec spec) {
    return spec.declaredBy() == TopologySpec.Declarer.HARNESS && spec.definitions() == null;
  }

  private Stream<EffectSpec.OutputQueue> outputs() {
    return subject.effects().outputQueues().stream();
  }

  private Stream<String> outputExchanges() {
    return outputs().flatMap(output -> Stream.ofNullable(output.exchange()));
  }
}

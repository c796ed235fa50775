package dev.harrier.harness.run;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.harness.effect.EffectSources;
import dev.harrier.harness.effect.UnreadableEffects;
import dev.harrier.harness.fault.FaultInjector;
import dev.harrier.harness.fault.FaultScheduler;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.instance.Tools;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Event.Scope;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.load.AmqpIngress;
import dev.harrier.harness.load.Generator;
import dev.harrier.harness.load.HttpIngress;
import dev.harrier.harness.load.Ingress;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.sample.RunMessages;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.subject.IngressSpec;
import dev.harrier.harness.subject.Input;
import dev.harrier.harness.subject.Placeholders;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Brokers;
import dev.harrier.harness.topology.Topology;
import dev.harrier.harness.wire.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One run, from an empty sandbox to a complete ledger. It judges nothing. */
final class Run {
  static final String INTERRUPTED = "The run was interrupted.";

  /** How long past its duration the load may take, where the broker holds it up. */
  private static final Duration LOAD_OVERRUN = Duration.ofSeconds(60);

  private static final Duration ANSWERS = Duration.ofSeconds(20);

  private final Scenario scenario;
  private final List<String> required;
  private final List<Stack> stacks;
  private final Path folder;
  private final LedgerWriter ledger;
  private final Progress progress;
  private final long seed;
  private final Redaction redaction;
  private final StackHealth health;

  // A sample of the team's own producer completes both, before anything else starts.
  private Subject subject;

  @SuppressWarnings("NullAway.Init")
  private MessageCodec messages;

  /** There is a stack for each of the subject's brokers. The first has the stores. */
  Run(
      Plan plan,
      long seed,
      List<Stack> stacks,
      Path folder,
      LedgerWriter ledger,
      Progress progress) {
    this.scenario = plan.scenario();
    this.required = plan.required();
    this.subject = plan.subject();
    this.stacks = stacks;
    this.folder = folder;
    this.ledger = ledger;
    this.progress = progress;
    this.seed = seed;
    this.redaction = plan.redaction();
    this.health = new StackHealth(stacks, folder, ledger);
  }

  /**
   * Whatever goes wrong in the harness becomes a doubt in the ledger. An interrupt does too, and
   * stays set.
   *
   * @throws InputException if the subject file turns out not to describe the subject
   */
  void perform() {
    try (Resources sandboxes = new Resources()) {
      RunMessages known =
          RunMessages.of(subject, stacks.get(0), seed, folder.resolve("logs/sample.log"));
      subject = known.subject();
      messages = known.codec();
      known.notes().forEach(text -> note(redaction.apply(text)));
      List<Topology> topologies = new ArrayList<>();
      for (Stack stack : stacks) {
        Stream<Store> stores = topologies.isEmpty() ? subject.stores().stream() : Stream.empty();
        Sandbox sandbox =
            sandboxes.add(stack.openSandbox(stores.map(Store::id).toArray(String[]::new)));
        topologies.add(Topology.prepare(sandbox, subject, scenario.queue()));
      }
      startSubject(new Brokers(stacks, topologies));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (InputException | SetupException e) {
      doubt(Scope.EVIDENCE, String.valueOf(e.getMessage()));
      throw e;
    } catch (UnreadableEffects e) {
      doubtHealth();
      doubt(Scope.EVIDENCE, "The effects are not known: " + e.getMessage());
    } catch (IOException | RuntimeException e) {
      if (!Thread.currentThread().isInterrupted()) {
        doubtHealth();
        doubt(
            Scope.EVIDENCE, "The run broke off: " + Objects.toString(e.getMessage(), e.toString()));
      }
    } finally {
      if (Thread.currentThread().isInterrupted()) {
        doubt(Scope.EVIDENCE, INTERRUPTED);
      }
    }
  }

  private void startSubject(Brokers brokers)
      throws IOException, InterruptedException, UnreadableEffects {
    try (TempFolder scratch = TempFolder.forContainers("effects");
        Relay relay = new Relay(ledger, messages, brokers.stack().toxiproxy().orElse(null));
        Instances instances = new Instances(subject, folder, scratch.path(), ledger);
        EffectSources effects =
            subject.openEffects(brokers.sandbox(), scratch.path(), instances::verbatimLogs);
        Tools tools =
            new Tools(
                subject, brokers.sandboxes(), folder, scratch.path(), placeholders(effects))) {
      if (scenario.needsSteps()) {
        relay.tap().enable(messages::idOf, redaction::apply);
      }
      for (Service service : subject.services()) {
        for (int i = 0; i < requireNonNullElse(service.instances(), scenario.instances()); i++) {
          String name = service.instanceName(i + 1);
          instances.add(
              service,
              relay,
              brokers.sandboxes(),
              effects,
              tools.placeholders(name, scenario.versionOf(i), scenario.consumersOf(i)));
        }
      }
      Optional<String> problem =
          new Readiness(scenario, subject, instances, brokers.topologies(), health).await();
      health.lookAtDisks(); // Now, since the clean-up after a failure frees the space.
      if (problem.isPresent()) {
        doubtHealth();
        doubt(Scope.EVIDENCE, problem.get());
        return;
      }
      brokers.topologies().stream().flatMap(each -> each.confirm().stream()).forEach(this::note);
      List<Ingress> ingresses =
          subject
              .http()
              .map(
                  http ->
                      List.<Ingress>of(new HttpIngress(http, instances.servers(), relay, messages)))
              .orElseGet(
                  () ->
                      brokers.topologies().stream()
                          .<Ingress>map(each -> new AmqpIngress(each, messages, ledger))
                          .toList());
      try (Traffic traffic =
          Traffic.of(
              scenario.load(),
              ingresses,
              subject.inputs().stream().map(Input::queue).toList(),
              messages,
              relay.progress(),
              ledger,
              seed)) {
        var reader = new EffectReader(effects, traffic, instances, messages, ledger, redaction);
        drive(new FaultInjector.Targets(brokers, instances, tools, traffic, relay, reader), reader);
      }
    }
  }

  /** The values that all instances and tools share. */
  private Map<String, String> placeholders(EffectSources effects) {
    Map<String, String> values = new HashMap<>(Placeholders.fixed(subject));
    values.putAll(effects.placeholders());
    values.put("work.millis", Long.toString(scenario.work().toMillis()));
    Optional.ofNullable(scenario.retryDelay())
        .ifPresent(delay -> values.put(Subject.RETRY_DELAY, Long.toString(delay.toMillis())));
    Optional.ofNullable(scenario.handlerTimeout())
        .ifPresent(time -> values.put(Subject.HANDLER_TIMEOUT, Long.toString(time.toMillis())));
    return values;
  }

  private void drive(FaultInjector.Targets run, EffectReader effects)
      throws IOException, InterruptedException, UnreadableEffects {
    Topology topology = run.brokers().topology();
    Set<Service> oneActive = ServiceRecords.write(run.instances(), topology, ledger);
    ledger.event(new Event.Required(required));
    Optional<String> lossyOutput = topology.lossyOutput();
    var terms =
        new FaultInjector.Terms(
            scenario.work(), scenario.expect().patience(), oneActive, scenario.instances());
    var faults = new FaultInjector(run, terms, ledger, progress::step);

    run.traffic().publisher().connect();
    Provenance.conditions(scenario, subject, topology.sandbox()).forEach(this::note);
    Monitor monitor =
        new Monitor(ledger, topology, run.instances(), run.traffic(), effects, health, progress);
    boolean countedWaiting;
    try (monitor) {
      offer(run.traffic(), faults);
      countedWaiting =
          new QuiescenceWaiter(
                  run.brokers(), run.instances(), run.traffic(), effects, health, ledger)
              .await(scenario, faults.recoveryDeadlineMicros());
    }
    ledger.event(new Event.Stopping());
    run.tools().close();
    run.instances().stop();
    doubtWireAndLogs(run.instances());
    // Duplicates are proved on partial evidence, so effects are read even if the queues are not.
    QueueReader queues = new QueueReader(messages, ledger, run.traffic()::unfinished);
    boolean anyMissing;
    try {
      queues.readAll(run.brokers().topologies());
    } finally {
      anyMissing = effects.readAll(queues.found(), topology.sandbox());
    }
    if (!topology.sandbox().countLag().isZero() && countedWaiting != queues.foundWaiting()) {
      doubt(
          Scope.EVIDENCE,
          "The broker's queue counts disagreed with what Harrier then found in the queues.");
    }
    if (anyMissing) {
      lossyOutput.ifPresent(why -> doubt(Scope.EVIDENCE, why));
    }
    if (anyMissing || !queues.found().isEmpty()) {
      run.instances()
          .refusedDeclarations()
          .flatMap(refusal -> topology.declarer().ownDeclarationIn(refusal).stream())
          .findFirst()
          .ifPresent(why -> doubt(Scope.EVIDENCE, why));
    }
    doubtHealth();
  }

  /** Offers the load under the faults. */
  private void offer(Traffic traffic, FaultInjector faults)
      throws IOException, InterruptedException {
    ledger.event(new Event.LoadStarted());
    Generator generator = traffic.generator();
    generator.start();
    try (var schedule =
        new FaultScheduler(scenario.faults(), faults, ledger, TimeUnit.MICROSECONDS::sleep)) {
      while (!Poll.until(schedule::finished, Duration.ofMillis(500))) {
        health.require();
      }
      long giveUp = System.nanoTime() + scenario.load().length().plus(LOAD_OVERRUN).toNanos();
      while (!Poll.until(generator::offered, Duration.ofMillis(500))
          && System.nanoTime() < giveUp) {
        health.require();
      }
      if (!generator.offered()) {
        doubt(
            Scope.COVERAGE,
            (subject.http().isPresent() ? "The service" : "The broker")
                + " did not take the whole load in time. Lower load.rate.");
      }
      generator.close();
      generator.awaitStop(ANSWERS);
      Duration timeout = subject.http().map(IngressSpec.Http::timeout).orElse(Duration.ZERO);
      if (!traffic.publisher().awaitAnswers(ANSWERS.plus(timeout))) {
        doubt(
            Scope.COVERAGE,
            subject.http().isPresent()
                ? "No instance took the last requests."
                : "The broker left publishes unanswered on a working connection.");
      }
      traffic.publisher().close();
    }
  }

  private void doubtWireAndLogs(Instances instances) {
    instances
        .unreadable()
        .ifPresent(why -> doubt(Scope.EVIDENCE, "The relay went blind: " + why + "."));
    for (String cut : instances.cutLogs()) {
      if (subject.effects().readsLogs()) {
        doubt(Scope.EVIDENCE, "The effects are not known, because " + cut);
      } else {
        note(cut);
      }
    }
  }

  private void doubtHealth() {
    health.problems().forEach(problem -> doubt(Scope.EVIDENCE, problem));
  }

  private void doubt(Scope scope, String reason) {
    ledger.event(new Event.Doubt(scope, redaction.apply(reason)));
  }

  private void note(String text) {
    ledger.event(new Event.Note(text));
  }
}

package dev.harrier.harness.run;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.effect.UnreadableEffects;
import dev.harrier.harness.fault.Script;
import dev.harrier.harness.fault.SecondBroker;
import dev.harrier.harness.fault.Stage;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.instance.Tools;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Event.Scope;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.load.Generator;
import dev.harrier.harness.load.Publisher;
import dev.harrier.harness.message.Messages;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.subject.EffectSpec;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.Topology;
import dev.harrier.harness.wire.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run, from an empty sandbox to a complete ledger. It judges nothing. */
final class Run {
  static final String INTERRUPTED = "The run was interrupted.";

  /** How long past its duration the load may take, where the broker holds it up. */
  private static final Duration LOAD_OVERRUN = Duration.ofSeconds(60);

  private static final Duration ANSWERS = Duration.ofSeconds(20);

  private final Scenario scenario;
  private final List<String> required;
  private final Subject subject;
  private final Stack stack;
  private final @Nullable Stack secondStack;
  private final Path folder;
  private final LedgerWriter ledger;
  private final Progress progress;
  private final long seed;
  private final Messages messages;
  private final Redaction redaction;
  private final Health health;

  Run(
      Plan plan,
      long seed,
      Stack stack,
      @Nullable Stack secondStack,
      Path folder,
      LedgerWriter ledger,
      Progress progress) {
    this.scenario = plan.scenario();
    this.required = plan.required();
    this.subject = plan.subject();
    this.stack = stack;
    this.secondStack = secondStack;
    this.folder = folder;
    this.ledger = ledger;
    this.progress = progress;
    this.seed = seed;
    this.messages = new Messages(subject, seed);
    this.redaction = plan.redaction();
    this.health =
        new Health(
            Stream.concat(Stream.of(stack), Stream.ofNullable(secondStack)).toList(),
            folder,
            ledger);
  }

  /**
   * Whatever goes wrong in the harness becomes a doubt in the ledger. An interrupt does too, and
   * stays set.
   *
   * @throws InputException if the subject file turns out not to describe the subject
   */
  void perform() {
    try (Sandbox sandbox =
            subject.usesPostgres() ? stack.openSandboxWithPostgres() : stack.openSandbox();
        Sandbox second = secondStack == null ? null : secondStack.openSandbox();
        TempFolder scratch = TempFolder.create("effects");
        Relay relay = new Relay(ledger, messages, stack.toxiproxy().orElse(null));
        Instances instances = new Instances(subject, folder, scratch.path(), ledger)) {
      List<Topology> topologies =
          Stream.concat(Stream.of(sandbox), Stream.ofNullable(second))
              .map(each -> Topology.prepare(each, subject, scenario.queue()))
              .toList();
      try (EffectSource effects =
              EffectSource.open(subject, sandbox, scratch.path(), instances::verbatimLogs);
          Tools tools =
              new Tools(
                  subject,
                  sandbox,
                  folder,
                  scratch.path(),
                  scenario.work(),
                  placeholders(effects, second))) {
        for (int i = 0; i < scenario.instances(); i++) {
          Map<String, String> values =
              tools.placeholders(
                  Instances.nameOf(i + 1), scenario.versionOf(i), scenario.consumersOf(i));
          instances.add(relay, sandbox, second, scenario.work(), scenario.retryDelay(), values);
        }
        Optional<String> problem = new Readiness(scenario, subject, instances, topologies).await();
        health.lookAtDisks(); // Clearing up after a failure would make room again.
        if (problem.isPresent()) {
          doubtHealth();
          doubt(Scope.EVIDENCE, problem.get());
          return;
        }
        topologies.stream().flatMap(each -> each.confirm().stream()).forEach(this::note);
        drive(topologies, relay, instances, tools, effects);
      }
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

  /** The values that all instances and tools share. An instance gets its own way to a broker. */
  private Map<String, String> placeholders(EffectSource effects, @Nullable Sandbox second) {
    Map<String, String> values = new HashMap<>(effects.placeholders());
    Duration timeout = scenario.handlerTimeout();
    if (timeout != null) {
      values.put(Subject.HANDLER_TIMEOUT, Long.toString(timeout.toMillis()));
    }
    if (second != null) {
      values.put(Subject.SECOND_BROKER, second.amqpUrl(second.amqpNodes().get(0).address()));
    }
    return values;
  }

  private void drive(
      List<Topology> topologies,
      Relay relay,
      Instances instances,
      Tools tools,
      EffectSource effects)
      throws IOException, InterruptedException, UnreadableEffects {
    Topology topology = topologies.get(0);
    Topology other = topologies.get(topologies.size() - 1);
    boolean oneActive =
        instances.exclusive()
            || topology.find(topology.queue()).filter(QueueState::singleActiveConsumer).isPresent();
    if (oneActive) {
      ledger.event(new Event.OneActiveConsumer());
    }
    ledger.event(new Event.Required(required));
    Optional<String> lossyOutput = topology.lossyOutput();
    try (Publisher publisher = new Publisher(topology, messages, ledger);
        Publisher toSecond = publisher.alongside(other);
        Generator generator = new Generator(scenario.load(), publisher, ledger, seed)) {
      Stage stage =
          new Stage(
              ledger,
              stack,
              topology,
              relay,
              subject,
              instances,
              tools,
              generator,
              publisher,
              Optional.ofNullable(secondStack).map(each -> new SecondBroker(each, other, toSecond)),
              scenario.queue(),
              oneActive,
              scenario.work(),
              scenario.expect().patience());
      EffectReader reader = new EffectReader(stage, effects, messages, redaction);
      publisher.connect();
      Provenance.conditions(scenario, subject, topology.sandbox()).forEach(this::note);
      Monitor monitor = new Monitor(ledger, stage, reader, health, progress);
      try (monitor) {
        long recoveryDeadline = offer(stage);
        new QuiescenceWaiter(stage, reader, health).await(scenario, recoveryDeadline);
      }
      ledger.event(new Event.Stopping());
      tools.close();
      instances.stop();
      instances
          .unreadable()
          .ifPresent(why -> doubt(Scope.EVIDENCE, "The relay went blind: " + why + "."));
      for (String cut : instances.cutLogs()) {
        if (subject.effects() instanceof EffectSpec.Log) {
          doubt(Scope.EVIDENCE, "The effects are not known, because " + cut);
        } else {
          note(cut);
        }
      }
      // Duplicates are proved on partial evidence, so effects are read even if the queues are not.
      QueueReader queues = new QueueReader(messages, ledger, stage::unfinished);
      boolean anyMissing;
      try {
        queues.readAll(topologies);
      } finally {
        anyMissing = reader.readAll(queues.found());
      }
      if (anyMissing) {
        lossyOutput.ifPresent(why -> doubt(Scope.EVIDENCE, why));
      }
      if (anyMissing || !queues.found().isEmpty()) {
        doubtDeclarations(instances, topology);
      }
      doubtHealth();
    }
  }

  /** Offers the load under the faults, and returns the deadline for the last recovery. */
  private long offer(Stage stage) throws IOException, InterruptedException {
    ledger.event(new Event.LoadStarted());
    Generator generator = stage.load();
    generator.start();
    try (Script script = new Script(scenario.faults(), stage, progress::step)) {
      while (!Poll.until(script::finished, Duration.ofMillis(500))) {
        health.require();
      }
      long giveUp = System.nanoTime() + scenario.load().length().plus(LOAD_OVERRUN).toNanos();
      while (!Poll.until(generator::offered, Duration.ofMillis(500))
          && System.nanoTime() < giveUp) {
        health.require();
      }
      if (!generator.offered()) {
        doubt(Scope.COVERAGE, "The broker did not take the whole load in time. Lower load.rate.");
      }
      generator.close();
      generator.awaitStop(ANSWERS);
      if (!stage.publisher().awaitAnswers(ANSWERS)) {
        doubt(Scope.COVERAGE, "The broker left publishes unanswered on a working connection.");
      }
      stage.publisher().close();
      return script.recoveryDeadlineMicros();
    }
  }

  /** A service that the harness's own declarations held up is not charged with the result. */
  private void doubtDeclarations(Instances instances, Topology topology) {
    instances
        .refusedDeclarations()
        .filter(topology::declaredWhatIsNamedIn)
        .findFirst()
        .ifPresent(
            refusal ->
                doubt(
                    Scope.EVIDENCE,
                    "The service declares something that Harrier had declared otherwise ("
                        + refusal
                        + "). Set topology.declared-by to service, or give topology.definitions."));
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

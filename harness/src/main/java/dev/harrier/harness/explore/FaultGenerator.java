package dev.harrier.harness.explore;

import dev.harrier.harness.fault.StackFault;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The faults that a search draws from, and the random schedules that it makes of them. */
public final class FaultGenerator {
  private static final int CONSUMERS = 2;
  private static final int MOST_FAULTS = 5;

  private static final int MOST_STEPS_AHEAD = 12;

  /**
   * {@code #} stands for a random time, {@code %} for a random count, and {@code @} for each store.
   */
  private static final List<String> FAULTS =
      List.of(
          "silent-drop",
          "silent-drop, direction: down",
          "stall, lasts: #",
          "reset",
          "outage, lasts: #",
          "flap, lasts: #",
          "slow-link, latency: 50ms, jitter: 30ms, slice: 100B, lasts: #",
          "pause, lasts: #",
          "throttle, lasts: #",
          "crash",
          "crash-before-ack",
          "crash-after-ack",
          "crash-before, occurrence: %",
          "crash-after, occurrence: %",
          "request-lost, occurrence: %",
          "reply-lost, occurrence: %",
          "error-reply",
          "error-reply, applied: true",
          "overtaken",
          "stopped, occurrence: %",
          "restart",
          "channel-error",
          "stall-publisher, lasts: #",
          "withhold-confirms, lasts: #",
          "send, messages: 300",
          "store-outage, store: @, how: kill, lasts: #",
          "store-outage, store: redis, how: pause, lasts: #",
          "fill-output, lasts: #",
          "unbind-output, lasts: #",
          "kill-node",
          "restart-node",
          "pause-broker, lasts: #");

  /** Drawn on a cluster only. */
  private static final List<String> PARTITIONS =
      List.of(
          "partition, node: leader, lasts: #",
          "partition, node: consumer, lasts: #",
          "partition, node: leader, direction: outbound, lasts: #",
          "partition, node: follower, direction: inbound, lasts: #",
          "partition, node: leader, bridge: true, lasts: #");

  private static final String CLUSTER = "broker: {nodes: 3}\n";

  /** These act on publishes, so they would always miss a subject that does not forward. */
  private static final Set<String> FOR_FORWARDERS = Set.of("stall-publisher", "withhold-confirms");

  /** After these, the message that was hit comes again. */
  private static final Set<String> CAUSE_REDELIVERY =
      Set.of("crash", "crash-before", "crash-before-ack", "overtaken");

  private record Choice(String fault, boolean shared, boolean atStep) {}

  private final List<Choice> choices = new ArrayList<>();
  private final Subject subject;

  /** The line that asks for a cluster, or nothing. */
  private final String broker;

  /**
   * Takes the faults that apply to the subject.
   *
   * @param kinds the faults to keep; none keeps all. Naming {@code partition} asks for a cluster.
   * @param settings the overrides that each schedule will get, which may ask for one too
   * @param runnable whether the stack can run a scenario
   */
  public FaultGenerator(
      Subject subject, List<String> kinds, List<String> settings, Predicate<Scenario> runnable) {
    this.subject = subject;
    boolean cluster =
        kinds.stream().anyMatch(kind -> Names.same(kind, "partition")) || askForCluster(settings);
    broker = cluster ? CLUSTER : "";
    Set<String> known =
        Stream.concat(FAULTS.stream(), PARTITIONS.stream())
            .map(FaultGenerator::kindOf)
            .collect(Collectors.toCollection(TreeSet::new));
    for (String kind : kinds) {
      if (known.stream().noneMatch(each -> Names.same(each, kind))) {
        throw new InputException(Names.unknown("fault to explore", kind, known));
      }
    }
    for (String fault :
        Stream.concat(FAULTS.stream(), cluster ? PARTITIONS.stream() : Stream.empty())
            .flatMap(each -> Stores.ALL.stream().map(store -> each.replace("@", store.id())))
            .distinct()
            .toList()) {
      String kind = kindOf(fault);
      FaultSchedule alone =
          new FaultSchedule(
              broker,
              List.of(new PlannedFault(null, 0, fault.replace("#", "1s").replace("%", "1"))));
      Scenario scenario = Scenario.read(Source.of(kind, alone.toYaml(kind)), List.of());
      if ((kinds.isEmpty() || kinds.stream().anyMatch(wanted -> Names.same(wanted, kind)))
          && (subject.forwards() || !FOR_FORWARDERS.contains(kind))
          && scenario.missingFrom(subject).isEmpty()
          && runnable.test(scenario)) {
        choices.add(
            new Choice(
                fault,
                scenario.faults().get(0).fault() instanceof StackFault,
                scenario.needsSteps()));
      }
    }
    if (choices.isEmpty()) {
      throw new InputException(
          "None of these faults applies to " + subject.name() + " on this stack.");
    }
  }

  private static boolean askForCluster(List<String> settings) {
    List<String> ofBroker =
        settings.stream().filter(each -> each.matches("(?is)\\s*broker\\b.*")).toList();
    return Scenario.read(Source.of("explore", "name: explore"), ofBroker).broker().nodes() > 1;
  }

  /** The same seed gives the same schedule. */
  FaultSchedule draw(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<PlannedFault> faults = new ArrayList<>();
    for (int left = random.nextInt(2, MOST_FAULTS + 1); left > 0; left--) {
      Choice choice = choices.get(random.nextInt(choices.size()));
      // Most go to one instance, since what one fault leaves behind is what the next may trip on.
      int instance = random.nextInt(4) == 0 ? CONSUMERS : 1;
      faults.add(
          new PlannedFault(
              choice.shared() ? null : Instances.nameOf(instance),
              50 * random.nextInt(20),
              withCount(
                  choice.fault().replace("#", 100 * random.nextInt(1, 40) + "ms"),
                  MOST_STEPS_AHEAD,
                  random)));
    }
    secondFault(faults, random).ifPresent(faults::add);
    return new FaultSchedule(setting(random) + broker, faults);
  }

  /** A fault that waits for the first message to come again, and strikes at one of its steps. */
  private Optional<PlannedFault> secondFault(List<PlannedFault> first, SplittableRandom random) {
    List<Choice> atSteps = choices.stream().filter(Choice::atStep).toList();
    if (atSteps.isEmpty()
        || first.size() == MOST_FAULTS
        || first.stream().noneMatch(each -> CAUSE_REDELIVERY.contains(kindOf(each.fault())))
        || random.nextBoolean()) {
      return Optional.empty();
    }
    String fault = withCount(atSteps.get(random.nextInt(atSteps.size())).fault(), 2, random);
    return Optional.of(new PlannedFault(null, 0, fault + ", redelivered: true", true));
  }

  private static String withCount(String fault, int most, SplittableRandom random) {
    return fault.contains("%") ? fault.replace("%", "" + random.nextInt(1, most + 1)) : fault;
  }

  private String setting(SplittableRandom random) {
    String failing =
        (subject.offers(MessageKind.POISON) && random.nextBoolean() ? ", poison: 2%" : "")
            + (subject.offers(MessageKind.FLAKY) && random.nextBoolean() ? ", flaky: 5%" : "");
    return """
        description: Faults that a search drew at random.
        consumers: %d
        work: %dms
        retry-delay: 300ms
        load: {rate: 100/s, duration: 3s, arrivals: poisson, backlog: %d%s}
        expect: {resumes-within: 30s, crashes: any}
        """
        .formatted(CONSUMERS, random.nextInt(1, 12), 100 * random.nextInt(3), failing);
  }

  private static String kindOf(String fault) {
    return fault.split(",", 2)[0];
  }
}

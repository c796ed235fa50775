package dev.harrier.harness.scenario;

import dev.harrier.harness.fault.ScheduledFault;
import dev.harrier.harness.input.Checks;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.QueueSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A load, the faults that meet it, and what must hold afterwards.
 *
 * @param catches built-in subjects that fail it, each with exactly the expectations that it breaks
 * @param processes spreads the consumers over at most so many instances; by default each has its
 *     own
 * @param versions given to the instances in turn, as a placeholder
 * @param byName keeps a built-in scenario out of the runs that take them all
 * @param work the handler's time, offered to the subject as a placeholder
 * @param retryDelay offered to the subject in place of its own delay between retries
 * @param handlerTimeout offered to the subject in place of its own limit on a handler's time
 * @param watch how long to look out for further effects once the queues are empty, at the least
 */
public record Scenario(
    @Default("1") int format,
    String name,
    @Default("''") String description,
    @Default("[]") List<String> tags,
    @Default("{}") Map<String, List<String>> catches,
    @Default("[]") List<Need> needs,
    @Default("{}") BrokerSettings broker,
    @Default("{}") QueueSettings queue,
    @Default("3") int consumers,
    @Nullable Integer processes,
    @Default("[]") List<String> versions,
    @Default("2ms") Duration work,
    @Nullable Duration retryDelay,
    @Nullable Duration handlerTimeout,
    @Default("{}") Load load,
    @Default("[]") List<ScheduledFault> faults,
    @Default("0s") Duration watch,
    @Default("{}") Expect expect,
    @Nullable Sweep sweep,
    @Default("false") boolean byName) {
  private static final int MAX_CONSUMERS = 500;
  private static final int MAX_FAULTS = 1_000;

  @Checks("format")
  static void checkFormat(int format) {
    Yaml.checkFormat(format);
  }

  @Checks("name")
  static void checkName(String name) {
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._ -]{0,79}")) {
      throw new IllegalArgumentException(
          "name becomes a folder's: use up to 80 letters, digits, spaces, dots and dashes.");
    }
  }

  @Checks("consumers")
  static void checkConsumers(int consumers) {
    if (consumers < 1 || consumers > MAX_CONSUMERS) {
      throw new IllegalArgumentException("consumers must be from 1 to " + MAX_CONSUMERS + ".");
    }
  }

  @Checks("processes")
  static void checkProcesses(int processes) {
    if (processes < 1) {
      throw new IllegalArgumentException("processes must be at least 1.");
    }
  }

  @Checks("faults")
  static void checkFaults(List<ScheduledFault> faults) {
    if (faults.size() > MAX_FAULTS) {
      throw new IllegalArgumentException(
          "over the limit of " + MAX_FAULTS + " faults. To repeat one, use times or throughout.");
    }
  }

  /** How many processes run the consumers. */
  public int instances() {
    return processes == null ? consumers : Math.min(processes, consumers);
  }

  /** How many consumers the instance at this position runs. */
  public int consumersOf(int position) {
    return consumers / instances() + (position < consumers % instances() ? 1 : 0);
  }

  public String versionOf(int position) {
    return versions.isEmpty() ? "1" : versions.get(position % versions.size());
  }

  /** What its folder and its report are called. A sweep's point has its value after the name. */
  public String runName() {
    return sweep == null ? name : name + "-" + Sweep.label(sweep.values().get(0));
  }

  /** Reads and checks a scenario, or throws {@link InputException} with every mistake in it. */
  public static Scenario read(Source source, List<String> overrides) {
    return ScenarioChecks.read(source, overrides);
  }

  /** What the scenario needs and the subject does not offer, as a sentence. */
  public Optional<String> missingFrom(Subject subject) {
    if (load.poison().fraction() > 0 && !subject.offers(MessageKind.POISON)) {
      return Optional.of("The subject offers no poison message.");
    }
    if (load.flaky().fraction() > 0 && !subject.offers(MessageKind.FLAKY)) {
      return Optional.of("The subject offers no flaky message. To go without: --set load.flaky=0%");
    }
    if (needsSteps() && subject.redirectingStore().isPresent()) {
      return subject
          .redirectingStore()
          .map("The subject's steps on %s cannot be seen. Give it a single server."::formatted);
    }
    if (subject.http().isPresent() && (queue.ttl() != null || queue.maxLength() != null)) {
      return subject.lacksPublishedLoad();
    }
    if (processes != null && (subject.hasHops() || subject.workQueues().size() > 1)) {
      return Optional.of("Consumers are counted only for one service with one queue.");
    }
    List<String> placeholders = new ArrayList<>();
    if (processes != null) {
      placeholders.add("consumers");
    }
    if (!versions.isEmpty()) {
      placeholders.add("version");
    }
    return Stream.of(
            placeholders.stream().map(subject::lacks),
            needs.stream().map(need -> need.missingFrom(subject, queue)),
            faults.stream().map(scheduled -> scheduled.missingFrom(subject, instances())))
        .flatMap(lacking -> lacking.flatMap(Optional::stream))
        .findFirst();
  }

  public boolean needsOwnBroker() {
    return broker.nodes() > 1
        || !broker.config().isEmpty()
        || faults.stream().anyMatch(scheduled -> scheduled.fault().needsBroker());
  }

  public boolean needsSteps() {
    return faults.stream().anyMatch(scheduled -> scheduled.fault().needsSteps());
  }
}

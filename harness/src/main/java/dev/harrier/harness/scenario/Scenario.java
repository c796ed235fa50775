package dev.harrier.harness.scenario;

import dev.harrier.harness.fault.Setting;
import dev.harrier.harness.fault.Step;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.subject.MessageKind;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.QueueSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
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
 */
public record Scenario(
    @Default("1") int format,
    String name,
    @Default("''") String description,
    @Default("[]") List<String> tags,
    @Default("{}") Map<String, List<String>> catches,
    @Default("[]") List<Need> needs,
    @Default("{}") Broker broker,
    @Default("{}") QueueSettings queue,
    @Default("3") int consumers,
    @Nullable Integer processes,
    @Default("[]") List<String> versions,
    @Default("2ms") Duration work,
    @Nullable Duration retryDelay,
    @Nullable Duration handlerTimeout,
    @Default("{}") Load load,
    @Default("[]") List<Step> faults,
    @Default("{}") Expect expect,
    @Nullable Sweep sweep,
    @Default("false") boolean byName) {
  private static final int MAX_CONSUMERS = 500;

  public Scenario {
    if (format != 1) {
      throw new IllegalArgumentException(
          "format " + format + " is not known to this Harrier, which reads format 1.");
    }
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}._ -]{0,79}")) {
      throw new IllegalArgumentException(
          "name becomes a folder's: use up to 80 letters, digits, spaces, dots and dashes.");
    }
    if (consumers < 1 || consumers > MAX_CONSUMERS) {
      throw new IllegalArgumentException("consumers must be from 1 to " + MAX_CONSUMERS + ".");
    }
    if (processes != null && processes < 1) {
      throw new IllegalArgumentException("processes must be at least 1.");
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
    Document<Scenario> document = Yaml.load(source, Scenario.class, overrides);
    Scenario scenario = document.value();
    for (int i = 0; i < scenario.faults().size(); i++) {
      Step step = scenario.faults().get(i);
      List<String> instances =
          IntStream.rangeClosed(1, scenario.instances()).mapToObj(Instances::nameOf).toList();
      for (String named : step.fault().instancesNamed()) {
        if (instances.stream().noneMatch(each -> Names.same(each, named))) {
          document.reject("faults." + i, Names.unknown("instance", named, instances));
        }
      }
      if (step.targetsAmong(instances.size()).isEmpty()) {
        List<String> targets = Stream.concat(instances.stream(), Stream.of("all")).toList();
        document.reject(
            "faults." + i + ".target",
            Names.unknown("target", String.valueOf(step.target()), targets));
      }
      try {
        step.fault()
            .checkAgainst(
                new Setting(
                    scenario.broker().nodes(), scenario.broker().config(), scenario.queue()));
      } catch (IllegalArgumentException e) {
        document.reject("faults." + i, String.valueOf(e.getMessage()));
      }
    }
    return document.checked();
  }

  /** What the scenario needs and the subject does not offer, as a sentence. */
  public Optional<String> missingFrom(Subject subject) {
    if (load.poison().fraction() > 0 && !subject.offers(MessageKind.POISON)) {
      return Optional.of("The subject offers no poison message.");
    }
    if (load.flaky().fraction() > 0 && !subject.offers(MessageKind.FLAKY)) {
      return Optional.of("The subject offers no flaky message. To go without: --set load.flaky=0%");
    }
    if (processes != null && !subject.uses("consumers")) {
      return Optional.of("The subject does not take ${consumers}, to run several in one process.");
    }
    if (!versions.isEmpty() && !subject.uses("version")) {
      return Optional.of("The subject does not take ${version}.");
    }
    return Stream.concat(
            needs.stream().map(need -> need.missingFrom(subject, queue)),
            faults.stream().map(step -> step.fault().missingFrom(subject)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  public boolean needsOwnBroker() {
    return broker.nodes() > 1
        || !broker.config().isEmpty()
        || faults.stream().anyMatch(step -> step.fault().needsBroker());
  }
}

package dev.harrier.harness.run;

import dev.harrier.harness.fault.ScheduledFault;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.harness.scenario.Sweep;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.subject.Service;
import dev.harrier.harness.subject.Subject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One scenario and one subject, read and checked, with nothing started.
 *
 * @param scenarioArgument how a command line names the scenario; null if only its resolved file can
 * @param subjectArgument how a command line names the subject
 * @param settings the user's overrides
 * @param required the expectations that the user wrote for this very scenario
 */
public record Plan(
    Scenario scenario,
    Subject subject,
    @Nullable String scenarioArgument,
    String subjectArgument,
    List<String> settings,
    List<String> required) {
  /** Puts plans that can share a stack next to each other. */
  public static final Comparator<Plan> FEWEST_STACKS =
      Comparator.<Plan>comparingInt(plan -> plan.scenario().broker().nodes())
          .thenComparing(plan -> plan.scenario().broker().config().size())
          .thenComparing(plan -> plan.scenario().broker().config().toString());

  /** Plans built-in scenarios or files, and throws {@link InputException} with all mistakes. */
  public static List<Plan> of(
      List<String> scenarios, String subject, List<String> settings, Path home) {
    Stacks.requireUnix(); // First, since on Windows a subject's programs would not be found.
    Set<String> mistakes = new LinkedHashSet<>();
    Subject loaded = null;
    try {
      loaded = Catalogue.subject(subject, home);
    } catch (InputException e) {
      mistakes.add(String.valueOf(e.getMessage()));
    }
    List<Plan> plans = new ArrayList<>();
    for (String scenario : scenarios) {
      try {
        Source source = Catalogue.scenario(scenario, home);
        if (loaded == null) {
          Scenario.read(source, settings); // Its mistakes are reported with the subject's.
        } else {
          plans.addAll(points(source, scenario, loaded, subject, settings));
        }
      } catch (InputException e) {
        mistakes.add(String.valueOf(e.getMessage()));
      }
    }
    if (!mistakes.isEmpty()) {
      throw new InputException(String.join("\n", mistakes));
    }
    return plans;
  }

  public static Plan of(ScenarioBuilder scenario, String subject, Path home) {
    Stacks.requireUnix();
    return single(
        points(
            scenario.base(),
            null,
            Catalogue.subject(subject, home),
            subject,
            scenario.overrides()));
  }

  /** For a caller that takes one result, which must not silently be a sweep's first. */
  public static Plan single(List<Plan> plans) {
    if (plans.size() > 1) {
      throw new InputException(
          plans.get(0).scenario().name()
              + " is a sweep, and has a result for each value. Run it through tests(...).");
    }
    return plans.get(0);
  }

  /** One plan, or for a sweep one for each value. */
  private static List<Plan> points(
      Source source,
      @Nullable String scenarioArgument,
      Subject subject,
      String subjectArgument,
      List<String> settings) {
    Sweep sweep = Scenario.read(source, settings).sweep();
    if (sweep == null) {
      return List.of(of(source, scenarioArgument, subject, subjectArgument, settings));
    }
    if (settings.stream().anyMatch(each -> Names.same(each.split("=", 2)[0], sweep.setting()))) {
      throw new InputException(sweep.setting() + " is swept. Set sweep.values in its place.");
    }
    return sweep.values().stream()
        .map(value -> Stream.concat(settings.stream(), Stream.of(Sweep.narrowedTo(value))).toList())
        .map(narrowed -> of(source, scenarioArgument, subject, subjectArgument, narrowed))
        .toList();
  }

  /** The subject's budgets go over the scenario's, and the user's settings over both. */
  private static Plan of(
      Source source,
      @Nullable String scenarioArgument,
      Subject named,
      String subjectArgument,
      List<String> settings) {
    Scenario asWritten = Scenario.read(source, settings);
    Subject subject = formFor(asWritten, named);
    String name = asWritten.name();
    List<String> known = new ArrayList<>(Catalogue.scenarioNames());
    known.add(name);
    subject.checkScenarioNames(known);
    checkServiceNames(asWritten, subject);
    List<String> overrides = new ArrayList<>();
    subject
        .expectations(name)
        .forEach((key, value) -> overrides.add("expect." + key + "=" + value));
    overrides.addAll(settings);
    Sweep sweep = asWritten.sweep();
    if (sweep != null) {
      overrides.add(sweep.setting() + "=" + sweep.values().get(0));
    }
    Scenario scenario = Scenario.read(source, overrides);
    return new Plan(
        scenario,
        subject,
        scenarioArgument,
        subjectArgument,
        settings,
        WrittenExpectations.check(scenario, source, subject, settings));
  }

  private static void checkServiceNames(Scenario scenario, Subject subject) {
    List<String> names = subject.services().stream().map(Service::name).toList();
    for (ScheduledFault fault : scenario.faults()) {
      String named = fault.service();
      if (named != null && names.stream().noneMatch(name -> Names.same(name, named))) {
        throw new InputException(scenario.name() + ": " + Names.unknown("service", named, names));
      }
    }
  }

  /** The subject itself if the scenario applies to it, or else the first of its forms that fits. */
  private static Subject formFor(Scenario scenario, Subject subject) {
    if (scenario.missingFrom(subject).isEmpty()) {
      return subject;
    }
    return subject.file().forms().stream()
        .map(form -> Catalogue.subject(form, subject.home()))
        .filter(form -> scenario.missingFrom(form).isEmpty())
        .findFirst()
        .orElse(subject);
  }

  /** The secrets that the subject's file and this process's environment hold. */
  Redaction redaction() {
    Map<String, String> variables = new HashMap<>();
    List<String> words = new ArrayList<>();
    List<String> builtIn = new ArrayList<>();
    for (Service service : subject.services()) {
      builtIn.addAll(service.builtInSecrets());
      // Two services may give one variable different secrets.
      service
          .env()
          .forEach((name, value) -> variables.put(service.path() + name, value.toString()));
      service.command().forEach(word -> words.add(word.toString()));
    }
    // Nothing that is only a placeholder is a secret.
    variables.values().removeIf(value -> value.matches("\\$\\{[^}]*}"));
    return Redaction.of(variables, words, builtIn);
  }

  /** The command that repeats a run of this plan, safe to paste into a shell. */
  String command(long seed, StackKind stack, Path runFolder) {
    List<String> words = new ArrayList<>(List.of("./harrier", "run"));
    if (scenarioArgument == null) {
      words.add(runFolder.resolve(RunFolder.SCENARIO).toString());
    } else {
      words.add(scenarioArgument);
      settings.forEach(setting -> words.addAll(List.of("--set", setting)));
    }
    words.addAll(
        List.of("--subject", subjectArgument, "--seed", "" + seed, "--stack", stack.toString()));
    return words.stream()
        .map(Redaction::ofUrls)
        .map(
            word -> word.matches("[\\w./=%+:@,-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}

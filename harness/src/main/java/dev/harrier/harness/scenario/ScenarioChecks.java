package dev.harrier.harness.scenario;

import dev.harrier.harness.fault.ScenarioSetup;
import dev.harrier.harness.fault.ScheduledFault;
import dev.harrier.harness.input.Document;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.instance.Instances;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the mistakes that lie between a scenario's keys, once each key is sound by itself. */
final class ScenarioChecks {
  private ScenarioChecks() {}

  static Scenario read(Source source, List<String> overrides) {
    Document<Scenario> document = load(source, overrides);
    Sweep sweep = document.checked().sweep();
    for (int i = 0; sweep != null && i < sweep.values().size(); i++) {
      List<String> point = new ArrayList<>(overrides);
      point.add(sweep.setting() + "=" + sweep.values().get(i));
      for (String mistake : load(source, point).mistakes()) {
        document.reject(
            mistake.startsWith("unknown key") ? "sweep.setting" : "sweep.values." + i, mistake);
      }
    }
    return document.checked();
  }

  private static Document<Scenario> load(Source source, List<String> overrides) {
    Document<Scenario> document = Yaml.load(source, Scenario.class, overrides);
    if (document.isBound()) {
      checkFaults(document);
    }
    return document;
  }

  private static void checkFaults(Document<Scenario> document) {
    Scenario scenario = document.value();
    ScenarioSetup setup =
        new ScenarioSetup(scenario.broker().nodes(), scenario.broker().config(), scenario.queue());
    List<String> instances =
        IntStream.rangeClosed(1, scenario.instances()).mapToObj(Instances::nameOf).toList();
    for (int i = 0; i < scenario.faults().size(); i++) {
      ScheduledFault scheduled = scenario.faults().get(i);
      for (String named : scheduled.fault().instancesNamed()) {
        if (instances.stream().noneMatch(each -> Names.same(each, named))) {
          document.reject("faults." + i + ".of", Names.unknown("instance", named, instances));
        }
      }
      if (scheduled.targetsAmong(instances.size()).isEmpty()) {
        List<String> targets = Stream.concat(instances.stream(), Stream.of("all")).toList();
        document.reject(
            "faults." + i + ".target",
            Names.unknown("target", String.valueOf(scheduled.target()), targets));
      }
      try {
        scheduled.fault().checkAgainst(setup);
      } catch (IllegalArgumentException e) {
        document.reject("faults." + i, String.valueOf(e.getMessage()));
      }
    }
  }
}

package dev.harrier.harness.scenario;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Rate;
import dev.harrier.harness.input.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Builds a scenario in Java. It writes what a scenario file would say, so both get the same checks
 * and defaults. Not thread-safe.
 */
public final class ScenarioBuilder {
  private final Source base;
  private final List<String> settings = new ArrayList<>();
  private final List<Map<String, Object>> faults = new ArrayList<>();

  private ScenarioBuilder(Source base) {
    this.base = base;
  }

  /** Starts from the defaults: three consumers, a quorum queue and no fault. */
  public static ScenarioBuilder named(String name) {
    return new ScenarioBuilder(Source.of("the scenario", "name: " + json(name)));
  }

  /** Starts from a built-in scenario or a file. */
  public static ScenarioBuilder from(String nameOrFile) {
    return new ScenarioBuilder(Catalogue.scenario(nameOrFile, Path.of("")));
  }

  public ScenarioBuilder description(String text) {
    return set("description", text);
  }

  public ScenarioBuilder consumers(int count) {
    return set("consumers", count);
  }

  public ScenarioBuilder work(Duration handlerTime) {
    return set("work", handlerTime);
  }

  public ScenarioBuilder load(double perSecond, Duration duration) {
    return set("load.rate", new Rate(perSecond).toString()).set("load.duration", duration);
  }

  /** Adds a fault. The faults that are given replace those of the scenario that was the start. */
  public ScenarioBuilder fault(FaultBuilder fault) {
    faults.add(fault.keys());
    return this;
  }

  /** Sets an expectation, such as {@code resumes-within}. */
  public ScenarioBuilder expect(String key, Object limit) {
    return set("expect." + key, limit);
  }

  /** Sets any key of a scenario file, such as {@code queue.type}. */
  public ScenarioBuilder set(String key, Object value) {
    settings.add(key + "=" + json(plain(value)));
    return this;
  }

  /** Throws {@link InputException} with every mistake. */
  public Scenario build() {
    return Scenario.read(base, overrides());
  }

  /** What it started from. */
  public Source base() {
    return base;
  }

  /** What was changed since, in the form of {@code --set}. */
  public List<String> overrides() {
    List<String> all =
        new ArrayList<>(faults.isEmpty() ? List.of() : List.of("faults=" + json(faults)));
    all.addAll(settings);
    return all;
  }

  static Object plain(Object value) {
    return value instanceof Duration duration ? Durations.format(duration) : value;
  }

  private static String json(Object value) {
    return new ObjectMapper().valueToTree(value).toString();
  }
}

package dev.harrier.harness.scenario;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** One line of a scenario's {@code faults}, for {@link ScenarioBuilder#fault}. */
public final class FaultBuilder {
  private final Map<String, Object> keys = new LinkedHashMap<>();

  private FaultBuilder() {}

  /** Starts with the fault's name, such as {@code silent-drop}. */
  public static FaultBuilder fault(String kind) {
    return new FaultBuilder().with("do", kind);
  }

  public FaultBuilder at(Duration sinceLoadStart) {
    return with("at", sinceLoadStart);
  }

  /** An instance such as {@code consumer-2}, or {@code all} for each in turn. */
  public FaultBuilder on(String target) {
    return with("target", target);
  }

  public FaultBuilder times(int count) {
    return with("times", count);
  }

  /** Waits for so many frames of a kind, such as {@code ack}, on the target's connections. */
  public FaultBuilder when(String frame, int count) {
    return with("when", Map.of("frame", frame, "count", count));
  }

  /** Sets any other key, such as {@code lasts}. */
  public FaultBuilder with(String key, Object value) {
    keys.put(key, ScenarioBuilder.plain(value));
    return this;
  }

  Map<String, Object> keys() {
    return new LinkedHashMap<>(keys);
  }
}

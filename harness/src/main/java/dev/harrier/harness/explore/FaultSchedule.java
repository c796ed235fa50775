package dev.harrier.harness.explore;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Faults that run at the same time on different targets, and in sequence on one target.
 *
 * @param setting the scenario's lines other than its name and faults
 */
record FaultSchedule(String setting, List<PlannedFault> faults) {
  /** Under other faults a frame may never come, and waiting longer only uses up the search. */
  private static final String AIM = "aim-within: 15s";

  FaultSchedule with(List<PlannedFault> fewer) {
    return new FaultSchedule(setting, fewer);
  }

  /** The text of its scenario file. */
  String toYaml(String name) {
    Map<String, List<String>> chains = new LinkedHashMap<>();
    for (PlannedFault planned : faults) {
      String target = planned.target() == null ? "" : ", target: " + planned.target();
      List<String> chain =
          chains.computeIfAbsent(
              planned.inRecovery() ? "recovery" : target, unused -> new ArrayList<>());
      chain.add(
          "  - {%s: %dms, do: %s%s, %s}\n"
              .formatted(
                  chain.isEmpty() ? "at" : "after",
                  planned.gapMillis(),
                  planned.fault(),
                  target,
                  AIM));
    }
    String lines = chains.values().stream().flatMap(List::stream).collect(Collectors.joining());
    return "name: " + name + "\n" + setting + (lines.isEmpty() ? "" : "faults:\n" + lines);
  }
}

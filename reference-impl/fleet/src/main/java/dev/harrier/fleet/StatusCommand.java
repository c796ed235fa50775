package dev.harrier.fleet;

import dev.harrier.fleet.control.Fleet;
import dev.harrier.fleet.control.FleetStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Lists the live instances, with their state and load.")
final class StatusCommand extends FleetCommand {
  @Option(names = "--json", description = "For scripts.")
  boolean json;

  @Override
  public Integer call() {
    try (Fleet fleet = connect()) {
      FleetStatus report = FleetStatus.of(fleet, Map.of());
      if (json) {
        printJson(report);
      } else {
        out().println(text(report));
      }
    }
    return FleetMain.DONE;
  }

  static String text(FleetStatus report) {
    List<String> parts = new ArrayList<>();
    parts.add(report.groups().isEmpty() ? "Redis lists no instance." : tables(report));
    List<String> warnings = new ArrayList<>();
    if (report.partial()) {
      warnings.add("Redis has just started or failed over, so instances may be missing.");
    }
    report
        .groups()
        .forEach(
            each ->
                each.problems().forEach(problem -> warnings.add(each.group() + ": " + problem)));
    report.instances().stream()
        .filter(row -> !row.problem().isEmpty())
        .forEach(row -> warnings.add(row.instance() + ": " + row.problem()));
    report.silent().forEach(each -> warnings.add(each.instance() + ": silent"));
    warnings.replaceAll(TextTable::printable);
    parts.add(String.join("\n", warnings));
    return String.join("\n\n", parts).strip();
  }

  private static String tables(FleetStatus report) {
    TextTable groups = new TextTable("GROUP", "QUEUE", "CONSUMING", "DEPTH", "CANARY");
    for (FleetStatus.Group group : report.groups()) {
      groups.add(
          group.group(),
          String.join(", ", group.queues()),
          group.consuming() + " of " + group.instances(),
          Objects.toString(group.depth(), "unknown"),
          Objects.toString(group.canary(), "-"));
    }
    TextTable instances =
        new TextTable(
            "INSTANCE",
            "GROUP",
            "VERSION",
            "STATE",
            "HELD",
            "APPLIED",
            "HANDLING",
            "CPU",
            "STALLED");
    for (FleetStatus.Row row : report.instances()) {
      instances.add(
          row.instance(),
          row.group(),
          row.version(),
          row.state() + (row.state().equals(row.goal()) ? "" : " -> " + row.goal()),
          row.held(),
          row.applied(),
          String.format(Locale.ROOT, "%.1f ms", row.handlingMillis()),
          row.cpu(),
          row.stalledMillis() < 1000 ? "-" : row.stalledMillis() / 1000 + " s");
    }
    return groups + "\n\n" + instances;
  }
}

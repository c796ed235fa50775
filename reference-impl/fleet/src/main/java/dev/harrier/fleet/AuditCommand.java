package dev.harrier.fleet;

import dev.harrier.fleet.control.Entry;
import dev.harrier.fleet.control.Fleet;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "audit", description = "Lists the latest commands and changes, oldest first.")
final class AuditCommand extends Verb {
  @Option(names = "--limit", paramLabel = "N", description = "How many (50).")
  int limit = 50;

  @Option(names = "--json", description = "For scripts.")
  boolean json;

  @Override
  public Integer call() {
    try (Fleet fleet = connect()) {
      List<Entry> entries = fleet.audit(limit);
      if (json) {
        printJson(entries);
      } else {
        out().println(text(entries));
      }
    }
    return FleetMain.DONE;
  }

  static String text(List<Entry> entries) {
    Table table = new Table("TIME", "TARGET", "WHAT", "OPERATOR", "REASON");
    entries.forEach(
        each ->
            table.add(
                Instant.ofEpochMilli(each.timeMillis()),
                each.target(),
                each.what(),
                each.operator(),
                each.reason()));
    return table.toString();
  }
}

package dev.harrier.fleet;

import dev.harrier.fleet.control.AuditEntry;
import dev.harrier.fleet.control.AuditLog;
import dev.harrier.fleet.control.Fleet;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "audit", description = "Lists the latest commands and changes, oldest first.")
final class AuditCommand extends FleetCommand {
  @Option(names = "--limit", paramLabel = "N", description = "How many (50).")
  int limit = 50;

  @Option(names = "--filter", paramLabel = "TEXT", description = "Only entries with this text.")
  String filter = "";

  @Option(names = "--commands", description = "Leave out the instances' changes.")
  boolean commandsOnly;

  @Option(names = "--json", description = "For scripts.")
  boolean json;

  @Override
  public Integer call() {
    try (Fleet fleet = connect()) {
      List<AuditEntry> entries =
          fleet.auditLog().latest(new AuditLog.Filter(filter, commandsOnly), limit);
      if (json) {
        printJson(entries);
      } else {
        out().println(text(entries));
      }
    }
    return FleetMain.DONE;
  }

  static String text(List<AuditEntry> entries) {
    TextTable table = new TextTable("TIME", "TARGET", "WHAT", "OPERATOR", "REASON");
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

package dev.harrier.fleet;

import dev.harrier.fleet.control.Attribution;
import picocli.CommandLine.Option;

/** A command that goes into the audit trail. */
abstract class AuditedCommand extends FleetCommand {
  @Option(
      names = "--reason",
      required = true,
      paramLabel = "TEXT",
      description = "Why, for the audit trail.")
  String reason = "";

  @Option(names = "--operator", paramLabel = "NAME", description = "Who (your login name).")
  String operator = System.getProperty("user.name");

  Attribution attribution() {
    return new Attribution(operator, reason);
  }
}

package dev.harrier.fleet;

import dev.harrier.fleet.control.Commander;
import dev.harrier.fleet.control.Fleet;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that changes the state of instances. */
abstract class SteeringCommand extends AuditedCommand {
  @Option(names = "--group", paramLabel = "NAME", description = "Only the instances of this group.")
  @Nullable String group;

  @Option(
      names = "--force",
      description = "Even if a guard objects, as to a queue left with no consumer.")
  boolean force;

  @Option(
      names = "--wait",
      paramLabel = "TIME",
      description = "For the new state to be reached (35s).")
  Duration patience = Duration.ofSeconds(35);

  /** Gives the command, and returns whether it was carried out in full. */
  abstract boolean steer(Commander commander) throws InterruptedException;

  @Override
  public Integer call() throws InterruptedException {
    try (Fleet fleet = connect()) {
      return steer(new Commander(fleet, attribution(), force, patience))
          ? FleetMain.DONE
          : FleetMain.NOT_DONE;
    }
  }
}

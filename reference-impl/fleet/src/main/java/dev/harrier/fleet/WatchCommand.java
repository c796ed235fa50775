package dev.harrier.fleet;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.fleet.control.AuditLog;
import dev.harrier.fleet.control.ErrorText;
import dev.harrier.fleet.control.Fleet;
import dev.harrier.fleet.control.FleetStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "watch", description = "Shows the status and the latest changes until stopped.")
final class WatchCommand extends FleetCommand {
  private static final String CLEAR = "\u001b[H\u001b[2J";
  private static final int CHANGES = 8;

  @Option(names = "--every", paramLabel = "TIME", description = "Between two refreshes (1s).")
  Duration every = Duration.ofSeconds(1);

  @Override
  public Integer call() throws InterruptedException {
    long millis = interval(every).toMillis();
    String between = Boolean.getBoolean("harrier.terminal") ? CLEAR : "\n";
    try (Fleet fleet = connect()) {
      // An error means that the reader of a pipe has gone.
      while (!out().checkError()) {
        out()
            .println(
                between + Instant.ofEpochMilli(System.currentTimeMillis()) + "\n" + frame(fleet));
        Thread.sleep(millis);
      }
    }
    return FleetMain.DONE;
  }

  private static String frame(Fleet fleet) {
    try {
      return StatusCommand.text(FleetStatus.of(fleet, Map.of()))
          + "\n\n"
          + AuditCommand.text(fleet.auditLog().latest(AuditLog.Filter.NONE, CHANGES));
    } catch (UnavailableException e) {
      return "The fleet cannot be seen, and may well be working. " + ErrorText.describe(e);
    }
  }
}

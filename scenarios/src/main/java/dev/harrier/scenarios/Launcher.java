package dev.harrier.scenarios;

import dev.harrier.fleet.FleetMain;
import dev.harrier.harness.cli.Main;
import java.util.Arrays;
import picocli.CommandLine.Model.CommandSpec;

/** Joins the harness and the fleet tool in one command, so that neither need know of the other. */
public final class Launcher {
  private static final String FLEET = "fleet";

  private Launcher() {}

  public static void main(String[] arguments) {
    if (arguments.length > 0 && arguments[0].equals(FLEET)) {
      FleetMain.main(Arrays.copyOfRange(arguments, 1, arguments.length));
      return;
    }
    CommandSpec listed = CommandSpec.create();
    listed.usageMessage().description(FleetMain.SUMMARY);
    Main.launch(arguments, commands -> commands.addSubcommand(FLEET, listed));
  }
}

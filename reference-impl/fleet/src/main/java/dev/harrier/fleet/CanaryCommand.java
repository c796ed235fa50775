package dev.harrier.fleet;

import dev.harrier.fleet.control.Arguments;
import dev.harrier.fleet.control.Canary;
import dev.harrier.fleet.control.Commander;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The two commands that shift work between versions. */
abstract class CanaryCommand extends SteeringCommand {
  @Option(
      names = "--measure",
      paramLabel = "TIME",
      description = "How long to measure the share for (3s; 0s to skip).")
  Duration window = Duration.ofSeconds(3);

  abstract Canary.Result shift(Canary canary) throws InterruptedException;

  @Override
  boolean steer(Commander commander) throws InterruptedException {
    Arguments.require(
        window.isZero() || window.toMillis() >= 1000,
        "--measure must be 0s, or at least 1s: instances report about once a second.");
    Canary.Result result = shift(new Canary(commander, window));
    result.lines().forEach(this::say);
    return result.complete();
  }

  @Command(name = "canary", description = "Gives a version a share of its group's work.")
  static final class Give extends CanaryCommand {
    @Parameters(index = "0", paramLabel = "VERSION")
    String version = "";

    @Parameters(index = "1", paramLabel = "SHARE", description = "Such as 30%%.")
    String share = "";

    @Override
    Canary.Result shift(Canary canary) throws InterruptedException {
      return canary.give(group, version, Canary.parseShare(share));
    }
  }

  @Command(name = "rollback", description = "Gives the work back to what had it before the canary.")
  static final class RollBack extends CanaryCommand {
    @Override
    Canary.Result shift(Canary canary) throws InterruptedException {
      return canary.rollBack(group);
    }
  }
}

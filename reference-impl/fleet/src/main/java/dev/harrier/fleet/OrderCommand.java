package dev.harrier.fleet;

import dev.harrier.fleet.control.Action;
import dev.harrier.fleet.control.CommandResult;
import dev.harrier.fleet.control.Commander;
import dev.harrier.fleet.control.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The five commands to instances, which differ only in their action. */
abstract class OrderCommand extends SteeringCommand {
  @Parameters(paramLabel = "INSTANCE", description = "Instances, by the names that status shows.")
  List<String> names = new ArrayList<>();

  @Option(
      names = "--version",
      paramLabel = "VERSION",
      description = "Only the instances of this version.")
  @Nullable String version;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Only N of those that it would change.")
  @Nullable Integer count;

  @Option(
      names = "--within",
      paramLabel = "TIME",
      description = "Hand back what is unfinished by then (the instance's drain deadline).")
  Duration within = Duration.ZERO;

  private final Action action;

  OrderCommand(Action action) {
    this.action = action;
  }

  @Override
  boolean steer(Commander commander) throws InterruptedException {
    CommandResult outcome =
        commander.send(action, new Selector(group, version, names, count), within);
    say(outcome.describe());
    return outcome.complete() || (patience.isZero() && outcome.acknowledged());
  }

  @Command(name = "online", description = "Has instances consume.")
  static final class Online extends OrderCommand {
    Online() {
      super(Action.ONLINE);
    }
  }

  @Command(
      name = "offline",
      description = "Drains instances and keeps them off, across restarts too.")
  static final class Offline extends OrderCommand {
    Offline() {
      super(Action.OFFLINE);
    }
  }

  @Command(name = "degrade", description = "Has consuming instances take one message at a time.")
  static final class Degrade extends OrderCommand {
    Degrade() {
      super(Action.DEGRADE);
    }
  }

  @Command(name = "drain", description = "Drains instances and keeps them off until they restart.")
  static final class Drain extends OrderCommand {
    Drain() {
      super(Action.DRAIN);
    }
  }

  @Command(name = "exit", description = "Drains instances and stops them for good.")
  static final class Exit extends OrderCommand {
    Exit() {
      super(Action.EXIT);
    }
  }
}

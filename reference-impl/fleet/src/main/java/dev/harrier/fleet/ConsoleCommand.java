package dev.harrier.fleet;

import dev.harrier.fleet.control.Arguments;
import dev.harrier.fleet.control.Fleet;
import dev.harrier.fleet.web.ApiServer;
import dev.harrier.fleet.web.Console;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "console",
    description = "Serves the web console and Prometheus metrics until stopped.")
final class ConsoleCommand extends FleetCommand {
  @Option(
      names = "--listen",
      paramLabel = "[HOST:]PORT",
      description = "Where (8377, on loopback).")
  String listen = "8377";

  @Option(
      names = "--expect",
      paramLabel = "GROUP=N",
      description = "How many consumers a group should have.")
  Map<String, Integer> expected = new TreeMap<>();

  @Override
  public Integer call() throws InterruptedException {
    Arguments.require(
        expected.values().stream().allMatch(count -> count >= 1),
        "--expect needs at least 1 consumer for a group.");
    Optional<String> given = tool().variable(ListenOption.TOKEN);
    String token = given.orElseGet(ApiServer::newToken);
    try (Fleet fleet = connect();
        ApiServer server =
            ListenOption.open(listen, address -> Console.start(fleet, address, token, expected))) {
      // A token from the environment outlives this process, so it is not printed.
      say("Console: " + server.url() + (given.isPresent() ? "/" : "/#token=" + token));
      say("Metrics: " + server.url() + "/metrics");
      new CountDownLatch(1).await();
    }
    return FleetMain.DONE;
  }
}

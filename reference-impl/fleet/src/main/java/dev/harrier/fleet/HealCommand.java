package dev.harrier.fleet;

import dev.harrier.fleet.control.Action;
import dev.harrier.fleet.control.Fleet;
import dev.harrier.fleet.heal.Healer;
import dev.harrier.fleet.heal.HealingPolicy;
import dev.harrier.fleet.heal.Thresholds;
import dev.harrier.fleet.web.ApiServer;
import dev.harrier.fleet.web.Webhook;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "heal",
    sortOptions = false,
    showEndOfOptionsDelimiterInUsageHelp = true,
    description = "Replaces a group's sick instances until stopped.")
final class HealCommand extends FleetCommand {
  @Option(
      names = "--group",
      required = true,
      paramLabel = "NAME",
      description = "The group to look after.")
  String group = "";

  @Option(
      names = "--ceiling",
      required = true,
      paramLabel = "N",
      description = "The most processes that it may have.")
  int ceiling;

  @Option(
      names = "--floor",
      paramLabel = "N",
      description = "The processes that it is deployed with.")
  int floor;

  @Option(names = "--every", paramLabel = "TIME", description = "Between two samples (2s).")
  Duration every = Duration.ofSeconds(2);

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "Sick samples in a row that count (3).")
  int samples = 3;

  @Option(
      names = "--wedged-after",
      paramLabel = "TIME",
      description = "Holding work and finishing none for this long is sick (30s).")
  Duration wedgedAfter = Duration.ofSeconds(30);

  @Option(names = "--max-cpu", paramLabel = "CORES", description = "Using more than this is sick.")
  @Nullable Double cpu;

  @Option(
      names = "--max-handling",
      paramLabel = "TIME",
      description = "A slower mean for a message is sick.")
  @Nullable Duration handling;

  @Option(
      names = "--max-backlog",
      paramLabel = "N",
      description = "More ready messages call for one more process.")
  @Nullable Long backlog;

  @Option(
      names = "--backlog-for",
      paramLabel = "TIME",
      description = "How long the backlog must last (1m).")
  Duration backlogFor = Duration.ofMinutes(1);

  @Option(
      names = "--online-within",
      paramLabel = "TIME",
      description = "How long a replacement may take (2m).")
  Duration onlineWithin = Duration.ofMinutes(2);

  @Option(
      names = "--cooldown",
      paramLabel = "TIME",
      description = "The rest after each action (2m).")
  Duration cooldown = Duration.ofMinutes(2);

  @Option(names = "--exit", description = "Stop a sick instance after its drain.")
  boolean exit;

  @Option(names = "--dry-run", description = "Only say what would be done.")
  boolean dryRun;

  @Option(
      names = "--listen",
      paramLabel = "[HOST:]PORT",
      description = "Take Alertmanager's webhook at /alerts.")
  @Nullable String listen;

  @Parameters(
      paramLabel = "COMMAND",
      description =
          "Starts one more process. {wanted} becomes their new number, and {group} the group.")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    long millis = interval(every).toMillis();
    Thresholds rules = new Thresholds(samples, wedgedAfter, cpu, handling, backlog, backlogFor);
    HealingPolicy policy =
        new HealingPolicy(
            command,
            floor,
            ceiling,
            cooldown,
            onlineWithin,
            exit ? Action.EXIT : Action.DRAIN,
            dryRun);
    try (Fleet fleet = connect()) {
      Healer healer =
          new Healer(
              fleet,
              group,
              rules,
              policy,
              line -> say(Instant.ofEpochMilli(System.currentTimeMillis()) + " " + line));
      try (ApiServer webhook = listen == null ? null : webhook(healer, listen)) {
        if (webhook != null) {
          say("Webhook: " + webhook.url() + "/alerts");
        }
        long start = System.nanoTime();
        while (!Thread.currentThread().isInterrupted()) {
          healer.step(Duration.ofNanos(System.nanoTime() - start));
          Thread.sleep(millis);
        }
      }
    }
    return FleetMain.DONE;
  }

  private ApiServer webhook(Healer healer, String where) {
    String token =
        tool()
            .variable(ListenOption.TOKEN)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "--listen needs a token in " + ListenOption.TOKEN + "."));
    return ListenOption.open(where, address -> Webhook.start(healer, address, token));
  }
}

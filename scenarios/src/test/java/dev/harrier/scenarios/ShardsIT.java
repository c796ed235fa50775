package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shards as processes of their own, on a broker that the test starts and treats as external. */
@Tag("slow")
class ShardsIT {
  private static Stack broker;
  private static Map<String, String> external;

  @TempDir private Path folder;

  @BeforeAll
  static void startTheBroker(@TempDir Path logs) {
    StackRequest request = StackRequest.of(logs).withSetting("harrier.toxiproxy", "off");
    Assumptions.assumeFalse(
        Stacks.diagnose(request).kind() == StackKind.DOCKER, "needs the native stack");
    broker = Stacks.start(request.withKind(StackKind.NATIVE), line -> {});
    Management api = broker.management();
    api.put(Map.of("password", "secret", "tags", "administrator"), "users/admin");
    Map<String, String> ports = new HashMap<>();
    api.get("overview")
        .path("listeners")
        .forEach(each -> ports.put(each.path("protocol").asText(), each.path("port").asText()));
    external =
        Map.of(
            "HARRIER_STACK",
            "external",
            "HARRIER_EXTERNAL_URL",
            "amqp://admin:secret@127.0.0.1:" + ports.get("amqp"),
            "HARRIER_EXTERNAL_MANAGEMENT",
            "http://127.0.0.1:" + ports.get("http"),
            "HARRIER_TOXIPROXY",
            "off");
  }

  @AfterAll
  static void stopTheBroker() {
    if (broker != null) {
      broker.close();
    }
  }

  private Command start(String arguments) throws IOException {
    return new Command(folder, external, arguments.split(" "));
  }

  /** Runs both shards at once. */
  private void runShards(String arguments, int firstCode, int secondCode) throws Exception {
    try (Command first = start(arguments + " --shard 1/2 --out shards/1");
        Command second = start(arguments + " --shard 2/2 --out shards/2")) {
      first.finish(firstCode);
      second.finish(secondCode);
    }
  }

  /** What the service itself logged, in a run's folder. */
  private List<String> shipped(String run) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> logs = Files.list(folder.resolve(run).resolve("logs"))) {
      for (Path log : logs.toList()) {
        Files.readAllLines(log).stream()
            .filter(line -> line.contains("shipped "))
            .forEach(lines::add);
      }
    }
    return lines.stream().map(line -> line.replaceFirst(".*shipped ", "")).toList();
  }

  @Test
  void twoShardsOfALoadAddUpToWhatTheServicesLogged() throws Exception {
    Scripts.write(
        folder,
        "CLASSPATH=\"$CLASSPATH:%s\" consume %s"
            .formatted(
                Path.of("target/test-classes").toAbsolutePath(), LoggingSubject.class.getName()),
        "effects: {source: log, pattern: 'shipped (\\S+)'}");
    Files.writeString(
        folder.resolve("wide.yaml"),
        "name: wide\nconsumers: 1\nload: {rate: 200/s, duration: 6s, backlog: 11, trickle: 0/s}\n");
    runShards("run wide.yaml --subject script.yaml --seed 5 --split-load", 0, 0);

    assertThat(Command.finish(folder, 0, "merge", "shards", "--out", "merged"))
        .contains("PASS  Of 1 scenario, 1 passed.", "overlapped for");

    List<String> ids = new ArrayList<>(shipped("shards/1/wide"));
    assertThat(ids).hasSize(606);
    ids.addAll(shipped("shards/2/wide"));
    assertThat(ids).hasSize(1_211).doesNotHaveDuplicates();
    Summary whole = SummaryJson.read(folder.resolve("merged/wide/summary.json"));
    assertThat(whole.messages().applied()).isEqualTo(1_211);
    assertThat(whole.latencyMicros().samples()).isEqualTo(1_211);
    assertThat(whole.load()).containsEntry("rate", "200/s");
    Command.finish(folder, 0, "compare", "merged", "merged", "--out", "comparison");
    assertThat(Command.finish(folder, 3, "merge", "shards/2", "--out", "half"))
        .contains("Shard 1 of 2 is missing.");
  }

  @Test
  void aFlawThatOneShardOfASuiteFindsFailsTheMerge() throws Exception {
    // The subject loses one message in about two hundred, which only the longer run reaches.
    Files.writeString(
        folder.resolve("long.yaml"), "name: long\nconsumers: 1\nload: {duration: 2s}\n");
    Files.writeString(
        folder.resolve("brief.yaml"),
        "name: brief\nconsumers: 1\nload: {rate: 10/s, duration: 1s, trickle: 0/s}\n");
    runShards("run brief.yaml long.yaml --subject ack-in-finally", 1, 0);

    assertThat(Command.finish(folder, 1, "merge", "shards/1", "shards/2", "--out", "merged"))
        .contains("FAIL  long: ", "Of 2 scenarios, 1 failed and 1 passed.");

    assertThat(Command.finish(folder, 1, "check", "merged/long")).contains("were lost");
    assertThat(folder.resolve("merged/junit.xml"))
        .content()
        .contains("tests=\"2\" failures=\"1\" errors=\"0\"");
  }
}

package dev.harrier.harness.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.process.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Past each limit the refusal is quick, in a JVM with 256 MB. Just inside it, the file is read. */
class LimitsTest {
  private static final int MIB = 1 << 20;
  private static final String SUBJECT =
      "command: [sh, ${amqp.url}, ${effects.file}]\neffects: {source: file}\n";
  private static final String DEFINED = "{\"queues\": [{\"name\": \"work\"}";

  @TempDir Path home;
  private final List<String> expected = new ArrayList<>();
  private final List<String> files = new ArrayList<>();

  /** Reads each file, and prints the first line of what came of it. */
  public static void main(String[] names) {
    for (String name : names) {
      String outcome = "read";
      try {
        if (name.startsWith("subject")) {
          Catalogue.subject(name, Path.of(""));
        } else {
          Scenario.read(Catalogue.scenario(name, Path.of("")), List.of());
        }
      } catch (InputException e) {
        outcome = e.getMessage().lines().findFirst().orElseThrow();
      }
      System.out.println(name + " -> " + outcome);
    }
  }

  private void file(String kind, String text, String outcome) throws IOException {
    String name = kind + files.size() + ".yaml";
    Files.writeString(home.resolve(name), text);
    files.add(name);
    expected.add(outcome);
  }

  private void scenario(String lines, String outcome) throws IOException {
    file("scenario", "name: a\n" + lines, outcome);
  }

  private void subject(String lines, String outcome) throws IOException {
    file("subject", SUBJECT + lines, outcome);
  }

  private void definitions(String json, String outcome) throws IOException {
    Path file = Files.writeString(home.resolve(files.size() + ".json"), json);
    subject("topology: {definitions: " + file.getFileName() + "}", outcome);
  }

  private static String numbered(int count, String format) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(Collectors.joining());
  }

  private void yaml() throws IOException {
    scenario("#".repeat(MIB), "over the limit of 1MiB");
    scenario("tags: " + "[".repeat(MIB - 100), ":2:46: over the limit of 40 levels");
    scenario("catches: {" + "a,".repeat(MIB / 2 - 100) + "}", "over the limit of 50000 values");
    scenario("tags: [&a a" + ", *a".repeat(201) + "]", "over the limit of 200 aliases");
    scenario("tags: [&a a" + ", *a".repeat(200) + "]", "-> read");
    scenario(
        "tags: [&a '" + "${a}".repeat(100_000) + "'" + ", *a".repeat(200) + "]",
        "with aliases expanded");
    scenario(numbered(24_000, "key%s: 1\n"), "unknown key");
  }

  private void amounts() throws IOException {
    scenario("consumers: 501", "from 1 to 500");
    scenario("consumers: 99999999999999999999", "over the limit");
    scenario("work: 99999999999999999999h", "365 days");
    scenario("load: {rate: 1000001/s}", "to 1000000/s");
    scenario("load: {duration: 25h}", "24h");
    scenario("load: {rate: 1000000/s, duration: 101s}", "100 million");
    scenario("load: {size: 129MiB}", "128MiB");
    scenario("load: {copies: 101}", "from 1 to 100");
    scenario("load: {rate: 1000000/s, duration: 100s, size: 128MiB, copies: 100}", "-> read");
    scenario("faults: [{do: send, messages: 100000001}]", "100 million");
    scenario("faults: [{do: reset, times: 1001}]", "from 1 to 1000");
    scenario("faults:\n" + "- {do: reset}\n".repeat(1_001), "1000 faults");
    scenario("faults:\n" + "- {do: reset, times: 1000}\n".repeat(1_000), "-> read");
    scenario("sweep: {setting: work, values: [" + numbered(101, "%sms,") + "]}", "1 to 100");
    scenario("sweep: {setting: description, values: [" + "a".repeat(101) + "]}", "100 characters");
  }

  private void subjects() throws IOException {
    subject("env: {A: '" + numbered(100_000, "${a%s}") + "'}", "unknown placeholder");
    subject("messages: {body: '" + "${id}".repeat(100_000) + "'}", "-> read");
    subject("messages: {message-id: '${id}" + "a".repeat(220) + "'}", "255 bytes");
    subject("messages: {headers: {a: " + "a".repeat(100_000) + "}}", "100KB");
    file(
        "subject",
        "command: [sh]\neffects: {source: log, pattern: " + "a".repeat(2_001) + "}",
        "2000 characters");
    definitions(" ".repeat(8 * MIB + 1), "over the limit of 8MiB");
    definitions("{\"queues\": [[" + "{},".repeat(2_700_000) + "{}]]}", "maximum allowed (1000000)");
    definitions("{\"queues\": " + "[".repeat(MIB), "maximum allowed (1000)");
    definitions(
        DEFINED
            + numbered(
                50_000,
                ",{\"name\":\"q%s\",\"vhost\":\"/\",\"durable\":true,\"auto_delete\":false,\"arguments\":{\"x-queue-type\":\"quorum\"}}")
            + "]}",
        "-> read");
  }

  @Test
  void everyLimitHoldsInASmallHeap() throws Exception {
    yaml();
    amounts();
    subjects();
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                LimitsTest.class.getName()));
    command.addAll(files);

    try (Child jvm = Child.command(command, home.resolve("log")).folder(home).start()) {
      assertThat(jvm.awaitExit(Duration.ofSeconds(60))).as(jvm.tail(5)).isTrue();
      assertThat(jvm.exitCode()).as(jvm.tail(30)).hasValue(0);
      assertThat(jvm.tail(100).lines().filter(line -> line.contains(" -> ")).toList())
          .zipSatisfy(expected, (line, outcome) -> assertThat(line).contains(outcome));
    }
  }
}

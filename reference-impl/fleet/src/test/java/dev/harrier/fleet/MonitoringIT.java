package dev.harrier.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.harrier.harness.process.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitoringIT extends OnARig {
  private static void promtool(String input, String... arguments) throws Exception {
    Optional<Path> program =
        Programs.find(
            System.getProperty("harrier.promtool.path", "promtool"),
            System.getenv("PATH"),
            Path.of("").toAbsolutePath());
    if (program.isEmpty()) {
      String advice =
          "The rules are checked with promtool, on PATH or named by -Dharrier.promtool.path.";
      assertThat(System.getProperty("harrier.promtool")).as(advice).isNotEqualTo("required");
      System.err.println("Skipped: " + advice);
      abort(advice);
    }
    List<String> command =
        Stream.concat(Stream.of(program.orElseThrow().toString()), Stream.of(arguments)).toList();
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (var in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  @Test
  void theRulesAreValidAndFireWhenTheyShould() throws Exception {
    promtool("", "check", "rules", "deploy/alerts.yaml");
    promtool("", "test", "rules", "deploy/alerts-test.yaml");
  }

  @Test
  void theMetricsCountPresenceAndHaveAllThatTheRulesRead() throws Exception {
    rig.start("a", "1");
    rig.start("b", "\"2\\\n");
    rig.ok("offline b --reason test");
    String url = Rig.urlIn(rig.spawn("console --listen 0 --expect orders=2 --expect gone=4"));

    String text = Rig.request(url + "/metrics", null).body();
    assertThat(text)
        .contains(
            "consumers{group=\"orders\",state=\"online\"} 1\n",
            "consumers{group=\"orders\",state=\"offline\"} 1\n",
            "consumers{group=\"gone\",state=\"online\"} 0\n",
            "queue_depth{group=\"orders\",queue=\"orders\"} 0\n");
    assertThat(
            Pattern.compile("harrier_\\w+")
                .matcher(Files.readString(Path.of("deploy/alerts.yaml")))
                .results())
        .isNotEmpty()
        .allMatch(name -> text.contains("\n" + name.group()));
    promtool(text, "check", "metrics");
  }
}

package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.process.Programs;
import dev.harrier.harness.process.Signal;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The runnable jar when it, its servers or its disk are what fails. */
@Tag("slow")
class HarnessUnderFaultsIT {
  private static final String BRIEF = "--set load.duration=2s --set load.rate=200/s";

  @TempDir private Path folder;

  private Command run(String arguments) throws IOException {
    return new Command(folder, Map.of(), words(arguments));
  }

  private static String[] words(String arguments) {
    return ("run --out out --set consumers=1 " + arguments).split(" ");
  }

  private Summary summary(String run) {
    return SummaryJson.read(folder.resolve("out/" + run + "/summary.json"));
  }

  private void terminate(Command command, String run) throws InterruptedException {
    List<ProcessHandle> started = command.descendants();
    command.signal(Signal.TERM);
    command.finish(143);
    command.assertLeftNothing(started);
    assertThat(summary(run).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(summary(run).reason()).contains("interrupted");
    assertThat(folder.resolve("out/" + run + "/report.html")).content().contains("interrupted");
    assertThat(folder.resolve("out/junit.xml")).content().contains("interrupted");
  }

  @Test
  void sigtermWhileTheServersStart() throws Exception {
    try (Command command = run("baseline")) {
      command.awaitThat(
          () -> command.output().contains("Stack:") && command.descendants().size() > 1);
      terminate(command, "baseline");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "touch now; sleep 60",
        // It holds its messages, so the run cannot settle.
        "(sleep 4; touch now) & WORK_MILLIS=60000 consume " + Scripts.PLAIN,
        "trap 'touch now; sleep 60' TERM; consume " + Scripts.PLAIN + " & wait"
      })
  void sigtermWhileTheSubjectStartsSettlesOrStops(String script) throws Exception {
    Scripts.write(folder, script, Scripts.IN_REDIS);
    try (Command command = run("baseline --subject script.yaml --set load.duration=1s")) {
      command.awaitThat(() -> Files.exists(folder.resolve("now")));
      terminate(command, "baseline");
    }
  }

  @Test
  void sigtermAfterAPassDoesNotLeaveASuiteThatLooksWhole() throws Exception {
    try (Command command = run("baseline --repeat 3 --set load.duration=1s")) {
      command.awaitThat(() -> Files.exists(folder.resolve("out/baseline/1/latency.hlog")));
      terminate(command, "baseline/2");
    }
    assertThat(summary("baseline/1").verdict()).isEqualTo(Verdict.PASS);
    assertThat(folder.resolve("out/baseline/3")).doesNotExist();
  }

  @Test
  void afterSigkillEvenGrandchildrenGoAndTheLedgerIsInconclusive() throws Exception {
    Scripts.write(
        folder, "trap '' TERM HUP\nsetsid sleep 600 &\nconsume " + Scripts.PLAIN, Scripts.IN_REDIS);
    try (Command command = run("baseline --subject script.yaml --set load.duration=60s")) {
      List<ProcessHandle> started = command.awaitLoad(folder.resolve("out/baseline"));
      assertThat(started).anyMatch(each -> commandOf(each).endsWith("sleep 600"));
      command.signal(Signal.KILL);
      command.finish(137);
      command.assertLeftNothing(started);
    }

    assertThat(Command.finish(folder, 3, "check", "out/baseline"))
        .contains("INCONCLUSIVE", "cut off");
  }

  @ParameterizedTest
  @CsvSource({"beam.smp, RabbitMQ died", "toxiproxy-server, Toxiproxy died"})
  void aServerThatDiesIsNamedAndTheSubjectIsNotBlamed(String program, String cause)
      throws Exception {
    try (Command command = run("baseline --set load.duration=60s")) {
      List<ProcessHandle> started = command.awaitLoad(folder.resolve("out/baseline"));
      List<ProcessHandle> servers =
          started.stream()
              .filter(each -> each.info().command().orElse("").endsWith("/" + program))
              .toList();
      Assumptions.assumeFalse(servers.isEmpty(), "needs the native stack, with Toxiproxy");
      servers.forEach(ProcessHandle::destroyForcibly);

      assertThat(command.finish(3)).doesNotContain("broken");
      command.assertLeftNothing(started);
    }
    assertThat(summary("baseline").reason()).contains(cause);
  }

  /** The subject fills a small disk, that of the results or that of the temporary files. */
  @ParameterizedTest
  @CsvSource({
    "out, 4m, out/filler, No space left on device",
    "tmp*, 400m, $(dirname \"$EFFECTS\")/filler, was full"
  })
  void aFullDiskIsNamedAndIsNeitherAPassNorAFailure(
      String disk, String size, String filler, String cause) throws Exception {
    Assumptions.assumeTrue(
        Programs.find("unshare").isPresent()
            && new ProcessBuilder("unshare", "-rm", "true").start().waitFor() == 0,
        "needs user namespaces");
    Scripts.write(
        folder,
        "cat /dev/zero > %s\nconsume %s".formatted(filler, Scripts.PLAIN),
        "  EFFECTS: ${effects.file}\neffects: {source: file}");
    Files.createDirectory(folder.resolve("out"));
    String mount = "mount -t tmpfs -o size=%s none %s && exec \"$@\"".formatted(size, disk);

    try (Command command =
        new Command(
            List.of("unshare", "-rm", "sh", "-c", mount, "sh"),
            folder,
            Map.of(),
            words("baseline --subject script.yaml " + BRIEF))) {
      assertThat(command.finish(3))
          .contains(cause)
          .doesNotContain("\tat ", "broken", "did not subscribe");
    }
  }

  @Test
  void twoRunsAtOnceShareEvenTheirOutput() throws Exception {
    try (Command one = run("baseline --set name=one " + BRIEF);
        Command two = run("baseline --set name=two " + BRIEF)) {
      one.finish(0);
      two.finish(0);
    }

    assertThat(summary("one").messages().applied()).isEqualTo(400);
    assertThat(summary("two").messages().applied()).isEqualTo(400);
    assertThat(folder.resolve("out/index.html"))
        .content()
        .contains("one/report.html", "two/report.html");
  }

  private static String commandOf(ProcessHandle process) {
    return process.info().commandLine().orElse("");
  }
}

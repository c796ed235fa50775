package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command line refuses, it refuses before anything starts. */
class RefusalsTest {
  @TempDir private Path folder;

  private String refused(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();

    int code =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err, true))
            .execute(arguments);

    assertThat(code).as(err.toString()).isEqualTo(2);
    assertThat(out.toString()).isEmpty();
    assertThat(folder.resolve("out")).doesNotExist();
    return err.toString();
  }

  private String refusedRun(String... arguments) {
    return refused(
        Stream.concat(Stream.of("run", "--out", folder + "/out"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "silent-drop|Did you mean \"silent-tcp-drop\"?",
        "missing.yaml|missing.yaml: no such file",
        "baseline --subject referense|Did you mean \"reference\"?",
        "baseline --set load.rate=5|500/s",
        "baseline --set expect.lots=0|Did you mean \"lost\"?",
        "baseline --stack podman|unknown stack",
        "baseline --repeat 0|--repeat must be",
        "baseline --all|Name scenarios, or give --all",
        "--tag netwrok|Did you mean \"network\"?",
        "baseline --tag core|Name scenarios, or give --all or --tag",
        "baseline Baseline|use --repeat",
        "baseline --sead 1|--seed",
        "baseline --shard 0/2|Shards count from 1/2 to 2/2",
        "baseline --shard 3/2|There is no shard 3/2",
        "baseline --shard 1/0|number of shards must be",
        "baseline --shard 2|Write the second of five as 2/5",
        "baseline --shard 1/99999999999|is not a shard",
        "baseline --split-load --stack external|--split-load needs",
        "baseline --split-load --shard 1/2 --stack native|--split-load needs",
        "baseline soak --split-load --shard 1/2 --stack external|--split-load needs",
        "consumer-sweep --split-load --shard 1/2 --stack external|is a sweep",
        "every-step --split-load --shard 1/2 --stack external|cannot be split",
        "slow-drain --split-load --shard 3/3 --stack external|too small for 3 shards",
        "baseline --split-load --shard 1/101 --stack external|100 shards at most",
        "baseline leader-failover --stack external|leader-failover needs control of the broker"
      })
  void aBadRunIsRefused(String arguments, String message) {
    assertThat(refusedRun(arguments.split(" "))).contains(message).doesNotContain("Exception");
  }

  @Test
  void aMissingProgramAndABadScenarioAreNamedTogether() throws IOException {
    Path subject =
        Files.writeString(
            folder.resolve("s.yaml"),
            "command: [no-such-program, '${amqp.url}', '${effects.file}']\neffects: {source: file}");

    assertThat(refusedRun("basline", "--subject", subject.toString()))
        .contains("no-such-program", "basline");
  }

  @Test
  void theMistakesOfEveryFileAndOfTheCommandLineComeTogether() throws IOException {
    Path scenario =
        Files.writeString(folder.resolve("a.yaml"), "name: a\nexpect: {resume-within: 5s}");
    Files.writeString(folder.resolve("d.json"), "{\"qeues\": []}");
    Path subject =
        Files.writeString(
            folder.resolve("s.yaml"),
            """
            command: [sh, '${amqp.url}', '${effects.file}']
            effects: {source: file}
            topology: {definitions: d.json}
            expect: {lsot: 1, scenarios: {baseline: {p99: 5}}}
            """);

    assertThat(
            refusedRun(scenario.toString(), "--subject", subject.toString(), "--set", "wrok=1ms"))
        .contains(
            "a.yaml:2:10: unknown key \"resume-within\". Did you mean \"resumes-within\"?",
            "d.json:1:2: unknown key \"qeues\". Did you mean \"queues\"?",
            "s.yaml:4:10: unknown key \"lsot\". Did you mean \"lost\"?",
            "s.yaml:4:47: 5 needs a unit",
            "--set:1:1: unknown key \"wrok\". Did you mean \"work\"?");
  }

  @Test
  void aMisspeltBudgetIsNamedInASubjectFileThatHasOtherMistakes() throws IOException {
    Path subject = Files.writeString(folder.resolve("s.yaml"), "comand: [sh]\nexpect: {lsot: 1}");

    assertThat(refusedRun("baseline", "--subject", subject.toString()))
        .contains("Did you mean \"command\"?", "\"effects\" is missing", "Did you mean \"lost\"?");
  }

  @Test
  void anEarlierRunIsNeverOverwritten() throws IOException {
    Files.createDirectory(folder.resolve("baseline"));

    assertThat(refused("run", "baseline", "--out", folder.toString())).contains("never overwrites");
  }

  @Test
  void norIsAUsersOwnIndex() throws IOException {
    Path index = Files.writeString(folder.resolve("index.html"), "my site");

    assertThat(refused("run", "baseline", "--out", folder.toString())).contains("index.html");
    assertThat(folder.toFile().list()).containsExactly("index.html");
    assertThat(index).hasContent("my site");
  }

  @Test
  void initKeepsAnExistingFile() throws IOException {
    Path file = folder.resolve("subject.yaml");

    assertThat(Main.commandLine().execute("init", file.toString())).isZero();
    assertThat(refused("init", file.toString())).contains("exists already");
    assertThat(file).content().contains("command:");
  }

  @Test
  void aFolderThatIsNoRunIsNamed() {
    assertThat(refused("check", folder.toString())).contains("has no ledger.bin");
    assertThat(refused("compare", folder.toString(), folder.toString()))
        .contains("has no summary.json");
  }
}

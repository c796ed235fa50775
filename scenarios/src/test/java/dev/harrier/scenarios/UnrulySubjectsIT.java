package dev.harrier.scenarios;

import static dev.harrier.harness.scenario.FaultBuilder.fault;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Subjects that misbehave as processes, which must neither change a verdict nor leak. */
@Tag("flaws")
class UnrulySubjectsIT extends Runs {
  private static final String LOGGER = LoggingSubject.class.getName();
  private static final String IN_LOG = "effects: {source: log, pattern: 'shipped (\\S+)', lag: 1s}";
  private static final String FLOOD = "yes \"$(printf %04000d 0)\" | head -n 70000\n";

  @TempDir private Path folder;

  UnrulySubjectsIT() {
    super("harrier-unruly");
  }

  private RunResult run(String script, String rest) throws IOException {
    return harrier.run(
        ScenarioBuilder.named("brief").consumers(1).load(100, Duration.ofSeconds(1)),
        Scripts.write(folder, script, rest));
  }

  @Test
  void aFloodedLogIsCutAndSaidToBe() throws IOException {
    RunResult result = run(FLOOD + "consume " + Scripts.PLAIN, Scripts.IN_REDIS);
    Path log = result.folder().resolve("logs/consumer-1.log");

    RunAssert.assertThat(result).passed();
    assertThat(result.describe()).contains("consumer-1.log is cut off: it passed its limit");
    assertThat(log).hasSize(256L << 20);
    Files.delete(log);
  }

  @Test
  void whereThatLogShowsTheEffectsNothingIsCalledLost() throws IOException {
    RunResult result = run(FLOOD + "consume " + LOGGER, IN_LOG);
    Files.delete(result.folder().resolve("logs/consumer-1.log"));

    RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
    assertThat(result.summary().reason()).contains("consumer-1.log is cut off");
  }

  @Test
  void oneThatIgnoresSigtermIsKilledAndBreaksOnlyWhatExpectsACleanExit() throws IOException {
    String subject =
        Scripts.write(
            folder,
            "trap '' TERM\nconsume " + Scripts.PLAIN,
            Scripts.IN_REDIS + "\nstop: {grace: 500ms}");

    RunResult result =
        harrier.run(
            ScenarioBuilder.named("deaf")
                .consumers(1)
                .load(100, Duration.ofSeconds(1))
                .fault(fault("restart"))
                .expect("unclean-exits", "0"),
            subject);

    RunAssert.assertThat(result).brokeExactly("unclean-exits");
    assertThat(result.describe())
        .contains("At the end, consumer-1 was killed after its grace period of 500ms");
  }

  @Test
  void aSecretThatIsPartOfEveryEffectIsHiddenAndLosesNoEffect() throws IOException {
    RunResult result = run("consume " + LOGGER, "  DB_PASSWORD: shipped\n" + IN_LOG);

    RunAssert.assertThat(result).passed().hasFinding("long-heartbeat");
    assertThat(result.folder().resolve("logs/consumer-1.log"))
        .content()
        .contains("*** ")
        .doesNotContain("shipped");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "exit 1",
        "echo \"$PAYMENTS_TOKEN $AMQP_URL\" >> \"$EFFECTS\"; consume " + Scripts.PLAIN
      })
  void noSecretThatItPrintsOrWritesIsInAnyFileOrOnTheConsole(String then) throws IOException {
    RunResult result =
        run(
            "echo \"$AMQP_URL $REDIS_URL $PAYMENTS_TOKEN $LEDGER\" | tee told\n" + then,
            """
              PAYMENTS_TOKEN: tok-live-4821
              LEDGER: postgres://app:in-a-url@127.0.0.1/books
              EFFECTS: ${effects.file}
            effects: {source: file, lag: 1s}
            """);
    List<String> secrets =
        Pattern.compile(":([^:/@]+)@|(tok-\\S+)")
            .matcher(Files.readString(folder.resolve("told")))
            .results()
            .map(match -> Objects.requireNonNullElse(match.group(1), match.group(2)))
            .toList();

    assertThat(secrets).hasSize(4);
    assertThat(result.describe()).doesNotContain(secrets);
    assertThat(result.folder().resolve("summary.json")).content().contains(":***@");
    try (Stream<Path> files = Files.walk(result.folder().getParent())) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSizeGreaterThan(10)
          .allSatisfy(
              file ->
                  assertThat(file).content(StandardCharsets.ISO_8859_1).doesNotContain(secrets));
    }
  }
}

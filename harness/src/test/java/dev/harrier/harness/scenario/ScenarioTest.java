package dev.harrier.harness.scenario;

import static dev.harrier.harness.scenario.FaultBuilder.fault;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.JsonSchemas;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.Expectation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
  private static final String FILE =
      """
      name: drop
      consumers: 2
      load: {rate: 500/s, duration: 12s}
      faults:
        - {at: 4s, do: silent-drop, target: consumer-2, when: {frame: ack, count: 9}}
        - {do: kill-node, lasts: 1s}
      expect: {resumes-within: 5s}
      """;

  private static Scenario read(String text, String... overrides) {
    return Scenario.read(Source.of("drop.yaml", text), List.of(overrides));
  }

  @Test
  void theBuilderGivesWhatTheFileGives() {
    Scenario built =
        ScenarioBuilder.named("drop")
            .consumers(2)
            .load(500, Duration.ofSeconds(12))
            .fault(fault("silent-drop").at(Duration.ofSeconds(4)).on("consumer-2").when("ack", 9))
            .fault(fault("kill-node").with("lasts", Duration.ofSeconds(1)))
            .expect("resumes-within", Duration.ofSeconds(5))
            .build();

    assertThat(built).isEqualTo(read(FILE));
  }

  @Test
  void theResolvedFileReadsBackEqual() {
    assertThat(read(Yaml.write(read(FILE)))).isEqualTo(read(FILE));
  }

  @Test
  void lossAndDuplicationAreJudgedUnlessSaidOtherwise() {
    assertThat(read(FILE).expect().limits(Set.of(Expectation.DUPLICATED)))
        .containsEntry("lost", 0L)
        .containsEntry("duplicated", 0L)
        .containsEntry("resumes-within", 5_000_000L);
    assertThat(read(FILE, "expect.lost=Any").expect().limits(Set.of(Expectation.DUPLICATED)))
        .doesNotContainKey("lost");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "silent-drop|silent-dorp|drop.yaml:5:18: unknown fault \"silent-dorp\". Did you mean \"silent-drop\"?",
        "consumer-2|consumer-3|unknown target \"consumer-3\"",
        "resumes-within|resume-within|Did you mean \"resumes-within\"?",
        "lasts: 1s|node: 2|there is no node 2",
        "lasts: 1s|target: all|target does not apply to kill-node",
        "kill-node, lasts: 1s|mass-expiry, messages: 5|needs a TTL",
        "kill-node, lasts: 1s|consumer-timeout|needs a short timeout",
        "kill-node, lasts: 1s|slow-link, lasts: 1s|needs a latency",
        "kill-node, lasts: 1s|slow-link, lasts: 1s, bandwidth: 5KB|as in 200KB/s",
        "kill-node, lasts: 1s|store-outage, store: reddis|Did you mean \"redis\"?",
        "500/s|0/s|between 1 and 100 million",
        "name: drop|name: ../drop|name becomes a folder"
      })
  void namesTheMistake(String good, String bad, String message) {
    assertThatThrownBy(() -> read(FILE.replace(good, bad)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void thePublishedSchemaIsCurrent() throws IOException {
    Path current =
        Files.writeString(Path.of("target/scenario.schema.json"), JsonSchemas.of(Scenario.class));

    assertThat(Path.of("../docs/scenario.schema.json"))
        .as("copy %s to docs/", current.toAbsolutePath())
        .hasSameTextualContentAs(current);
  }

  @Test
  void aMistakeInOneKeyHidesNoneInAnother() {
    assertThatThrownBy(
            () ->
                read(
                    "format: 2\nname: a/b\nconsumers: 501\nwork: 2\nexpect: {lsot: 1}",
                    "queue.tpye=classic"))
        .hasMessageContainingAll(
            "drop.yaml:1:9: format 2",
            "drop.yaml:2:7: name becomes",
            "drop.yaml:3:12: consumers must be",
            "drop.yaml:4:7: 2 needs a unit",
            "drop.yaml:5:10: unknown key \"lsot\". Did you mean \"lost\"?",
            "--set:1:7: unknown key \"tpye\". Did you mean \"type\"?");
  }

  @ParameterizedTest
  @CsvSource({
    "work, 5s",
    "faults.0.at, 5s",
    "expect.p99, 200ms",
    "expect.capacity, 500/s",
    "load.rate, 500/s",
    "load.size, 4KB",
    "load.poison, 5%"
  })
  void aBareNumberIsRefusedWithAnExample(String key, String example) {
    assertThatThrownBy(() -> read(FILE, key + "=5"))
        .hasMessageContainingAll("5 needs a unit", example);
  }

  @Test
  void eachValueOfASweepIsCheckedWhereItIsWritten() {
    assertThatThrownBy(() -> read(FILE + "sweep: {setting: consumers, values: [1, 2, 501]}"))
        .hasMessageContainingAll(
            "drop.yaml:8:38: unknown target \"consumer-2\"", "drop.yaml:8:44: consumers must be");
    assertThatThrownBy(() -> read(FILE + "sweep: {setting: load.rat, values: [1/s, 2/s]}"))
        .message()
        .containsOnlyOnce("drop.yaml:8:18: unknown key \"rat\". Did you mean \"rate\"?");
  }
}

package dev.harrier.harness.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.subject.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FaultGeneratorTest {
  private static final Subject SUBJECT =
      Subject.load(
          Source.of(
              "s.yaml",
              "command: [echo, '${amqp.url}', '${effects.file}']\neffects: {source: file}"),
          Path.of(""));
  private static final FaultGenerator EXTERNAL =
      new FaultGenerator(SUBJECT, List.of(), List.of(), scenario -> !scenario.needsOwnBroker());

  @Property(tries = 100, seed = "7")
  void everyScheduleIsAScenarioThatAppliesAndRepeatsWithItsSeed(@ForAll long seed) {
    FaultSchedule schedule = EXTERNAL.draw(seed);
    Scenario scenario = Scenario.read(Source.of("drawn.yaml", schedule.toYaml("drawn")), List.of());

    assertThat(scenario.faults()).hasSameSizeAs(schedule.faults()).hasSizeBetween(2, 5);
    assertThat(scenario.missingFrom(SUBJECT)).isEmpty();
    assertThat(scenario.needsOwnBroker()).isFalse();
    assertThat(EXTERNAL.draw(seed)).isEqualTo(schedule);
  }

  @Test
  void aSecondFaultWaitsFromTheStartForTheMessageThatAFirstBringsBack() {
    var generator =
        new FaultGenerator(
            SUBJECT, List.of("crash-before", "reply-lost"), List.of(), scenario -> true);
    List<String> drawn =
        LongStream.range(0, 20)
            .mapToObj(seed -> generator.draw(seed).toYaml("drawn"))
            .filter(yaml -> yaml.contains("redelivered"))
            .toList();

    assertThat(drawn)
        .isNotEmpty()
        .allSatisfy(
            yaml ->
                assertThat(yaml)
                    .contains("do: crash-before")
                    .containsPattern("\\{at: 0ms, do: [^}]*redelivered: true"));
  }

  @Test
  void partitionsAreDrawnOnAClusterOnlyAndItsSchedulesAskForOne() {
    assertThat(schedules(List.of(), List.of("load.rate=5/s")))
        .noneMatch(yaml -> yaml.contains("partition") || yaml.contains("nodes"));
    for (List<String> drawn :
        List.of(
            schedules(List.of(), List.of("broker.nodes=3")),
            schedules(List.of("partition", "crash"), List.of()))) {
      assertThat(drawn)
          .anyMatch(yaml -> yaml.contains("do: partition"))
          .allMatch(yaml -> Scenario.read(Source.of("s", yaml), List.of()).broker().nodes() == 3);
    }
    assertThatThrownBy(
            () ->
                new FaultGenerator(
                    SUBJECT, List.of("partition"), List.of(), each -> !each.needsOwnBroker()))
        .hasMessageContaining("None of these faults applies");
  }

  private static List<String> schedules(List<String> kinds, List<String> settings) {
    var generator = new FaultGenerator(SUBJECT, kinds, settings, scenario -> true);
    return LongStream.range(0, 30).mapToObj(seed -> generator.draw(seed).toYaml("drawn")).toList();
  }

  @Test
  void faultsThatAreMisspeltOrCannotApplyAreRefused() {
    assertThatThrownBy(
            () -> new FaultGenerator(SUBJECT, List.of("crsh"), List.of(), scenario -> true))
        .hasMessageContaining("Did you mean \"crash\"?");
    assertThatThrownBy(
            () -> new FaultGenerator(SUBJECT, List.of("store-outage"), List.of(), scenario -> true))
        .hasMessageContaining("None of these faults applies");
  }
}

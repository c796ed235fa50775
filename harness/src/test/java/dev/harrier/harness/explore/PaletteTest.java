package dev.harrier.harness.explore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.subject.Subject;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PaletteTest {
  private static final Subject SUBJECT =
      Subject.load(
          Source.of(
              "s.yaml",
              "command: [echo, '${amqp.url}', '${effects.file}']\neffects: {source: file}"),
          Path.of(""));
  private static final Palette EXTERNAL =
      new Palette(SUBJECT, List.of(), scenario -> !scenario.needsOwnBroker());

  @Property(tries = 100, seed = "7")
  void everyScheduleIsAScenarioThatAppliesAndRepeatsWithItsSeed(@ForAll long seed) {
    Schedule schedule = EXTERNAL.draw(seed);
    Scenario scenario = Scenario.read(Source.of("drawn.yaml", schedule.toYaml("drawn")), List.of());

    assertThat(scenario.faults()).hasSameSizeAs(schedule.moves()).hasSizeBetween(2, 5);
    assertThat(scenario.missingFrom(SUBJECT)).isEmpty();
    assertThat(scenario.needsOwnBroker()).isFalse();
    assertThat(EXTERNAL.draw(seed)).isEqualTo(schedule);
  }

  @Test
  void faultsThatAreMisspeltOrCannotApplyAreRefused() {
    assertThatThrownBy(() -> new Palette(SUBJECT, List.of("crsh"), scenario -> true))
        .hasMessageContaining("Did you mean \"crash\"?");
    assertThatThrownBy(() -> new Palette(SUBJECT, List.of("store-outage"), scenario -> true))
        .hasMessageContaining("None of these faults applies");
  }
}

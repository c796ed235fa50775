package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ExploreIT {
  @Test
  void aBugThatNeedsTwoFaultsIsFoundAndShrunkToThem(@TempDir Path folder) throws Exception {
    String arguments =
        "explore --subject careless-reconnect --faults reset,crash,stall --seed 12 --for 1m --out out";

    assertThat(Command.finish(folder, 1, arguments.split(" ")))
        .contains("to 2, which failed again", "lost");

    Scenario found = Scenario.read(Source.of(folder.resolve("out/found.yaml")), List.of());
    assertThat(found.faults()).map(step -> step.fault().kind()).containsExactly("reset", "crash");
  }
}

package com.example.payments;

import static dev.harrier.harness.junit.RunAssert.assertThat;
import static dev.harrier.harness.scenario.FaultBuilder.fault;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HarrierExtension.class)
class PaymentsTest {
  @Test
  void eachOrderIsPaidOnceAndCounted(Harrier harrier) throws IOException {
    ScenarioBuilder scenario =
        ScenarioBuilder.named("reset-and-expiry")
            .consumers(1)
            .load(50, ofSeconds(2))
            .fault(fault("expire-presence").at(ofMillis(300)))
            .fault(fault("reset").at(ofSeconds(1)))
            .expect("listed-within", "5s");

    RunResult result = harrier.run(scenario, "subject.yaml");

    assertThat(result).passed();
    assertThat(logsOf(result))
        .containsPattern("harrier.consumer.applied.* count=100\\.0")
        .containsPattern("harrier.consumer.handling\\(TIMER.* count=[1-9]")
        .doesNotContain("NoSuchMethodError", "NoClassDefFoundError", "auto-negotiation");
  }

  private static String logsOf(RunResult result) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(result.folder())) {
      for (Path log : files.filter(file -> file.toString().endsWith(".log")).toList()) {
        text.append(Files.readString(log));
      }
    }
    return text.toString();
  }
}

package com.example.orders;

import static dev.harrier.harness.junit.RunAssert.assertThat;
import static dev.harrier.harness.scenario.FaultBuilder.fault;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.scenario.ScenarioBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HarrierExtension.class)
class ChaosIT {
  @Test
  void aCrashRepeatsAnOrderAndLosesNone(Harrier harrier) {
    ScenarioBuilder crash =
        ScenarioBuilder.named("one-crash")
            .consumers(1)
            .load(50, ofSeconds(2))
            .fault(fault("crash-before-ack").at(ofMillis(500)));

    assertThat(harrier.run(crash, "subject.yaml"))
        .passed()
        .messages()
        .matches(messages -> messages.duplicated() > 0, "an order was repeated");
  }
}

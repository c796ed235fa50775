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
class PluginIT {
  @Test
  void ordersHeldByAFrozenProcessAreArchivedByTheNext(Harrier harrier) {
    ScenarioBuilder freeze =
        ScenarioBuilder.named("failed-liveness")
            .consumers(1)
            .load(50, ofSeconds(2))
            .fault(fault("freeze-then-kill").at(ofMillis(500)).with("lasts", ofMillis(500)));

    assertThat(harrier.run(freeze, "archiver.yaml"))
        .passed()
        .messages()
        .matches(messages -> messages.redelivered() > 0, "the held orders came again");
  }
}

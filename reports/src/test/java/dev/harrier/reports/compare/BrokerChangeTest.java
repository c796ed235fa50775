package dev.harrier.reports.compare;

import static dev.harrier.reports.compare.Sides.compare;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.Sample;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrokerChangeTest {
  private static List<Sample> on(String version, Verdict first, Verdict second) {
    return List.of(
        Sample.run().named("a").rabbitmq(version).verdict(first),
        Sample.run().named("b").rabbitmq(version).verdict(second),
        Sample.run().named("c").rabbitmq(version),
        Sample.run().named("d").rabbitmq("none").verdict(Verdict.NOT_APPLICABLE));
  }

  private final List<Sample> old = on("3.10.8", Verdict.PASS, Verdict.FAIL);

  @Test
  void namesBothVersionsAndEachChangeForBetterOrWorse() {
    assertThat(compare(old, on("4.2.5", Verdict.FAIL, Verdict.PASS)).reason())
        .endsWith(
            "From RabbitMQ 3.10.8 to 4.2.5, the verdict changes in 2 of 4 scenarios: a from pass"
                + " to fail; b from fail to pass.");
  }

  @Test
  void saysSoWhenNothingChanges() {
    assertThat(compare(old, on("4.2.5", Verdict.PASS, Verdict.FAIL)).reason())
        .endsWith("From RabbitMQ 3.10.8 to 4.2.5, the verdict changes in none of 4 scenarios.");
  }

  @Test
  void isSilentOnOneVersion() {
    assertThat(compare(old, on("3.10.8", Verdict.FAIL, Verdict.PASS)).reason())
        .doesNotContain("RabbitMQ");
  }
}

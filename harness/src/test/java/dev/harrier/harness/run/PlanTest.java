package dev.harrier.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanTest {
  @Test
  void thePasswordOfABuiltInAddressIsASecret(@TempDir Path home) throws IOException {
    Files.writeString(home.resolve("brief.yaml"), "name: brief\nconsumers: 1\n");
    Files.writeString(
        home.resolve("orders.yaml"),
        """
        command: [sh, '${effects.file}']
        addresses: {amqp: {user: shop, password: opensesame}}
        effects: {source: file}
        """);

    Plan plan = Plan.of(List.of("brief.yaml"), "orders.yaml", List.of(), home).get(0);

    assertThat(plan.redaction().apply("shop logs in with opensesame"))
        .isEqualTo("shop logs in with ***");
  }
}

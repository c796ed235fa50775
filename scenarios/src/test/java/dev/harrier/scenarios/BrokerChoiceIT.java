package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.harrier.harness.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The native stack's choice of broker, with an empty cache and a conda client that fails. */
@Tag("slow")
class BrokerChoiceIT {
  private static final String RUN = "run baseline --set load.duration=1s --stack native --out ";

  @TempDir private Path folder;

  @BeforeEach
  void writeTheClient() throws IOException {
    assumeTrue(Programs.find("apt-get").isPresent() && Programs.find("rabbitmq-server").isEmpty());
    Path client = Files.createDirectory(folder.resolve("bin")).resolve("micromamba");
    Files.writeString(client, "#!/bin/sh\necho >>\"$0.calls\"\necho no such package\nexit 1\n");
    assertThat(client.toFile().setExecutable(true)).isTrue();
  }

  private String harrier(int exitCode, String arguments) throws Exception {
    Map<String, String> environment =
        Map.of(
            "PATH", folder.resolve("bin") + ":" + System.getenv("PATH"),
            "HARRIER_CACHE", folder.resolve("cache").toString(),
            "HARRIER_TOXIPROXY", "off",
            "HARRIER_RABBITMQ_PATH", "",
            "HARRIER_RABBITMQ_VERSION", "");
    try (Command command = new Command(folder, environment, arguments.split(" "))) {
      return command.finish(exitCode);
    }
  }

  @Test
  void condaForgeIsTriedOnceAndThenTheSystemsPackagesServe() throws Exception {
    assertThat(harrier(0, "doctor --stack native"))
        .containsPattern("RabbitMQ: .* fetched from conda-forge");

    assertThat(harrier(0, RUN + "first")).contains("Falling back", "no such package", "PASS");
    assertThat(harrier(0, RUN + "second")).doesNotContain("Falling back");

    assertThat(Files.readAllLines(folder.resolve("bin/micromamba.calls"))).hasSize(1);
  }

  @Test
  void aVersionThatWasAskedForIsNeverReplaced() throws Exception {
    assertThat(harrier(2, RUN + "out --rabbitmq 4.2"))
        .contains("cannot get RabbitMQ 4.2", "no such package")
        .doesNotContain("Falling back");
  }
}

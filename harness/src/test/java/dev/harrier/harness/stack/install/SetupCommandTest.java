package dev.harrier.harness.stack.install;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetupCommandTest {
  @Test
  void aFailureQuotesNoSecret(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("sources"), "https://t0ken@mirror/a http://me:s3cret@proxy ");
    SetupCommand command = new SetupCommand(folder, Map.of("MIRROR_TOKEN", "hunter2"));

    assertThatThrownBy(() -> command.run("sh", "-c", "cat sources; printenv MIRROR_TOKEN; exit 1"))
        .hasMessageContaining("https://***@mirror/a http://me:***@proxy ***");
  }
}

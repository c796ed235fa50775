package dev.harrier.harness.stack.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.server.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramCacheTest {
  @TempDir Path folder;

  private void fill(ProgramCache.Builder builder) {
    new ProgramCache(folder)
        .fill("tool", () -> Files.exists(folder.resolve("tool/program")), builder);
  }

  @Test
  void aCutBuildLeavesNoEntryAndTheNextOneHealsIt() throws IOException {
    assertThatThrownBy(
            () ->
                fill(
                    target -> {
                      Files.writeString(target.resolve("program"), "half");
                      throw new IOException("No space left on device");
                    }))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("No space left", "HARRIER_CACHE");
    assertThat(folder.resolve("tool")).doesNotExist();
    Files.createDirectories(folder.resolve("harrier-tool-123/left-by-a-power-cut"));
    Files.createDirectories(folder.resolve("tool/emptied-by-a-cleaner"));

    fill(target -> Files.writeString(target.resolve("program"), "whole"));

    assertThat(folder.resolve("tool/program")).hasContent("whole");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("tool", "tool.lock");
  }

  @Test
  void manyAtOnceBuildOnce() {
    AtomicInteger builds = new AtomicInteger();
    try (Parallel parallel = new Parallel()) {
      for (int i = 0; i < 8; i++) {
        parallel.fork(
            () -> {
              fill(
                  target ->
                      Files.writeString(
                          target.resolve("program"), "build " + builds.incrementAndGet()));
              return true;
            });
      }
      parallel.join();
    }
    assertThat(folder.resolve("tool/program")).hasContent("build 1");
    assertThat(builds).hasValue(1);
  }
}

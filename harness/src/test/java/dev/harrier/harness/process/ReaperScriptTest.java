package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reaper's script in each shell that can be /bin/sh. A shell that is missing is skipped. */
class ReaperScriptTest {
  @ParameterizedTest
  @ValueSource(strings = {"sh", "dash", "bash --posix", "busybox sh"})
  void reportsSignalsAndKillsItsGroupsAtTheEnd(String shell, @TempDir Path folder)
      throws Exception {
    List<String> command = new ArrayList<>(List.of(shell.split(" ", -1)));
    assumeTrue(Programs.find(command.get(0)).isPresent());
    try (InputStream in = requireNonNull(Reaper.class.getResourceAsStream("reaper.sh"))) {
      command.addAll(
          List.of("-c", new String(in.readAllBytes(), UTF_8), "reaper", "M=" + UUID.randomUUID()));
    }
    Process leader =
        new ProcessBuilder(Programs.inNewSession(List.of("sh", "-c", "echo; exec sleep 60")))
            .start();
    try {
      assertThat(leader.getInputStream().read()).as("it leads its group").isEqualTo('\n');
      Process reaper = new ProcessBuilder(command).start();
      long pid = leader.pid();
      try (Writer requests = reaper.outputWriter(UTF_8)) {
        requests.write(
            String.join(
                "\n", "STOP " + pid, "CONT -" + pid, "0 -" + pid, "own " + pid, "keep " + folder));
        requests.write("\n");
      }

      try (BufferedReader replies = reaper.inputReader(UTF_8)) {
        assertThat(replies.lines()).containsExactly("0", "0", "0", "0", "0");
      }
      assertThat(leader.waitFor(10, TimeUnit.SECONDS)).isTrue();
      assertThat(folder).doesNotExist();
    } finally {
      leader.destroyForcibly();
    }
  }
}

package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** The runnable jar as a real process, with a temporary folder of its own. */
final class Command implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Child child;
  private final Path temporary;

  Command(Path folder, Map<String, String> environment, String... arguments) throws IOException {
    this(List.of(), folder, environment, arguments);
  }

  /** The wrapper is a command that ends by running the words after its own. */
  Command(List<String> wrapper, Path folder, Map<String, String> environment, String... arguments)
      throws IOException {
    temporary = Files.createTempDirectory(folder, "tmp");
    List<String> command =
        new ArrayList<>(
            List.of(
                // A shell that is not interactive starts its jobs with SIGINT ignored.
                "env",
                "--default-signal=INT",
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-jar",
                Path.of("target/harrier.jar").toAbsolutePath().toString()));
    command.addAll(0, wrapper);
    command.addAll(List.of(arguments));
    Map<String, String> variables = new HashMap<>(Settings.fromSystem().values());
    variables.putAll(environment);
    child =
        Child.command(command, Files.createTempFile(folder, "harrier", ".log"))
            .folder(folder)
            .environment(variables)
            .start();
  }

  /** Runs to the end, and returns the output. */
  static String finish(Path folder, int expectedCode, String... arguments) throws Exception {
    try (Command command = new Command(folder, Map.of(), arguments)) {
      return command.finish(expectedCode);
    }
  }

  String finish(int expectedCode) throws InterruptedException {
    assertThat(child.awaitExit(PATIENCE)).as(output()).isTrue();
    assertThat(child.exitCode()).as(output()).hasValue(expectedCode);
    return output();
  }

  /** Waits until a run in that folder has recorded some load, and returns all that it started. */
  List<ProcessHandle> awaitLoad(Path run) {
    awaitThat(() -> run.resolve("ledger.bin").toFile().length() > 5_000);
    return descendants();
  }

  /** Waits for something that must happen while the command runs. */
  void awaitThat(Callable<Boolean> condition) {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(20))
        .until(() -> condition.call() || !child.isAlive());
    assertThat(child.isAlive()).as(output()).isTrue();
  }

  List<ProcessHandle> descendants() {
    return ProcessHandle.of(child.pid()).orElseThrow().descendants().toList();
  }

  void signal(Signal signal) {
    assertThat(child.signal(signal)).isTrue();
  }

  void assertLeftNothing(List<ProcessHandle> started) {
    await()
        .atMost(Duration.ofSeconds(10))
        .untilAsserted(
            () -> {
              // One that has died and waits to be collected has no command any more.
              assertThat(started)
                  .isNotEmpty()
                  .noneMatch(each -> each.isAlive() && each.info().command().isPresent());
              assertThat(temporary).isEmptyDirectory();
            });
  }

  String output() {
    return child.tail(200);
  }

  @Override
  public void close() {
    child.close();
  }
}

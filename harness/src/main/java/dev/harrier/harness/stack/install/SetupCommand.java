package dev.harrier.harness.stack.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Redaction;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs a set-up command to its end. */
public record SetupCommand(Path folder, Map<String, String> environment) {
  private static final Duration LIMIT = Duration.ofMinutes(10);

  /** Returns the output, or throws {@link SetupException} with the end of it. */
  public String run(List<String> words) {
    try (TempFolder scratch = TempFolder.create("command");
        Child child =
            Child.command(words, scratch.path().resolve("output"))
                .folder(folder)
                .environment(Map.of("LC_ALL", "C"))
                .environment(environment)
                .start()) {
      if (!child.awaitExit(LIMIT)) {
        throw new SetupException(
            words.get(0) + " did not finish within " + LIMIT.toMinutes() + " minutes.");
      }
      if (child.exitCode().orElseThrow() != 0) {
        // A package source's URL may hold credentials.
        String tail = Redaction.of(environment, words).apply(Redaction.ofUrls(child.tail(6)));
        throw new SetupException(words.get(0) + " failed:\n" + tail.indent(2));
      }
      child.close();
      return new String(Files.readAllBytes(child.log()), UTF_8);
    } catch (IOException e) {
      throw new SetupException("cannot run " + words.get(0) + ": " + e.getMessage() + ".", e);
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    }
  }

  public String run(String... words) {
    return run(List.of(words));
  }
}

package dev.harrier.harness.subject;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How to start one instance. The environment adds to the harness's own, and holds passwords.
 *
 * @param builtInSecrets the passwords that the program has from neither command nor environment
 */
public record Invocation(
    List<String> command,
    Path folder,
    Map<String, String> environment,
    List<String> builtInSecrets) {
  /** Ready to start as a child process, with secrets kept out of its log. */
  public Launch launch(Path log) {
    return Child.command(command, log)
        .folder(folder)
        // Harrier's own settings may hold an external broker's administrator password.
        .withoutVariables(variable -> variable.startsWith("HARRIER_EXTERNAL_"))
        .environment(environment)
        .hidingSecrets(builtInSecrets);
  }

  @Override
  public String toString() {
    return (command.isEmpty() ? "the image's own command" : command.get(0)) + " in " + folder;
  }
}

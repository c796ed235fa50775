package dev.harrier.harness.cli;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Writes a commented subject file to start from.")
final class InitCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "FILE", description = "Where (subject.yaml).")
  private Path file = Path.of("subject.yaml");

  @Override
  public Integer call() {
    try {
      Files.writeString(file, Subject.starterText(), StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new InputException(file + " exists already. Name another file.", e);
    } catch (IOException e) {
      throw new InputException("Cannot write " + file + ": " + e, e);
    }
    out().println("Wrote " + file + ". Edit it, then: harrier run baseline --subject " + file);
    return Exit.PASS;
  }
}

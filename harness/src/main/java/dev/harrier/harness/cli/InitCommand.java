package dev.harrier.harness.cli;

import dev.harrier.harness.compose.SubjectDraft;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Writes a commented subject file to start from.")
final class InitCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "FILE", description = "Where (subject.yaml).")
  private Path file = Path.of("subject.yaml");

  @Option(names = "--from", paramLabel = "COMPOSE", description = "Drafts it from a Compose file.")
  private @Nullable Path compose;

  @Option(names = "--service", paramLabel = "NAME", description = "The service in that file.")
  private @Nullable String service;

  @Override
  public Integer call() {
    if (compose == null && service == null) {
      write(Subject.starterText());
      out().println("Wrote " + file + ". Edit it, then: " + firstRun());
      return Exit.PASS;
    }
    if (compose == null || service == null) {
      throw new InputException("Give both, as in --from compose.yaml --service orders.");
    }
    Path home = file.toAbsolutePath().resolveSibling("");
    SubjectDraft draft = SubjectDraft.of(compose, service, home, System.getenv());
    write(draft.text());
    out().println("Wrote " + file + ".");
    draft.remarks().forEach(remark -> out().println("  - " + remark));
    out().println("Add its effects, then: " + firstRun());
    return Exit.PASS;
  }

  private String firstRun() {
    return "harrier run baseline --subject " + file;
  }

  private void write(String text) {
    try {
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new InputException(file + " exists already. Name another file.", e);
    } catch (IOException e) {
      throw new InputException("Cannot write " + file + ": " + e, e);
    }
  }
}

package dev.harrier.harness.cli;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.JsonSchemas;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.subject.SubjectFile;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Prints a JSON Schema, for completion in an editor.")
final class SchemaCommand extends Subcommand {
  @Parameters(paramLabel = "scenario|subject", description = "Which kind of file.")
  private String kind = "";

  @Override
  public Integer call() {
    Map<String, Class<? extends Record>> models =
        Map.of("scenario", Scenario.class, "subject", SubjectFile.class);
    Class<? extends Record> model = models.get(kind.toLowerCase(Locale.ROOT));
    if (model == null) {
      throw new InputException(Names.unknown("kind of file", kind, new TreeSet<>(models.keySet())));
    }
    out().println(JsonSchemas.of(model));
    return Exit.PASS;
  }
}

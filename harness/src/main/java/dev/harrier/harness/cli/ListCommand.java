package dev.harrier.harness.cli;

import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;

@Command(name = "list", description = "Lists the built-in scenarios and subjects.")
final class ListCommand extends Subcommand {
  @Override
  public Integer call() {
    out().println("Scenarios");
    for (String name : Catalogue.scenarioNames()) {
      Scenario scenario = Scenario.read(Catalogue.scenario(name, Path.of("")), List.of());
      out().printf("  %-24s%s%n", name, scenario.description());
    }
    out().printf("%nSubjects%n");
    for (String name : Catalogue.subjectNames()) {
      String description = Catalogue.subject(name, Path.of("")).file().description();
      out().printf("  %-24s%s%n", name, Objects.toString(description, ""));
    }
    return Exit.PASS;
  }
}

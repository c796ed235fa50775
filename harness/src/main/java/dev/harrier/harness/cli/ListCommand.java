package dev.harrier.harness.cli;

import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Lists the built-in scenarios and subjects.")
final class ListCommand extends Subcommand {
  @Option(names = "--tag", split = ",", paramLabel = "TAG", description = "Only these scenarios.")
  private List<String> tags = new ArrayList<>();

  @Override
  public Integer call() {
    List<Scenario> scenarios = tags.isEmpty() ? Catalogue.scenarios() : Catalogue.tagged(tags);
    StringBuilder text = new StringBuilder("Scenarios\n");
    for (Scenario scenario : scenarios) {
      row(text, scenario.name(), scenario.description());
      String catches = String.join(", ", scenario.catches().keySet());
      row(text, "", scenario.tags() + (catches.isEmpty() ? "" : " catches " + catches));
    }
    text.append("\nSubjects\n");
    for (String name : Catalogue.subjectNames()) {
      if (tags.isEmpty() || scenarios.stream().anyMatch(each -> each.catches().containsKey(name))) {
        row(text, name, Catalogue.describeSubject(name));
      }
    }
    out().print(text);
    out().flush();
    return Exit.PASS;
  }

  private static void row(StringBuilder text, String name, String words) {
    text.append("  ").append(name).append(" ".repeat(Math.max(1, 24 - name.length())));
    text.append(words).append('\n');
  }
}

package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.scenario.ScenarioBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Writes the catalogue's page from its files, and holds the published one to that. */
class CataloguePageTest {
  private static final List<String> KINDS =
      List.of("network", "process", "broker", "store", "messages", "load", "fleet");

  private static final String HEAD =
      """
      <!-- Generated from the catalogue's files by CataloguePageTest. -->
      # The catalogue

      The reference consumer passes every scenario. Each but the sweep also catches a consumer with a common flaw, which breaks exactly the expectations that are listed for it:

      ```sh
      ./harrier run rolling-restart --subject abrupt-exit
      ```

      Every scenario expects that nothing is lost or duplicated. Each heading is a tag, and so are the words beside a name. [Running scenarios](running.md) says how to choose them. The [files](../scenarios/src/main/resources/dev/harrier/catalogue/scenarios) are short, and a good start for [your own](scenario-file.md).
      """;

  @Test
  void thePublishedPageIsCurrent() throws IOException {
    StringBuilder page = new StringBuilder(HEAD);
    for (String kind : KINDS) {
      page.append("\n## ").append(Character.toUpperCase(kind.charAt(0))).append(kind.substring(1));
      page.append("\n\n| Scenario | Story | Also expects | Catches |\n|---|---|---|---|\n");
      Catalogue.tagged(List.of(kind)).forEach(scenario -> page.append(row(scenario)));
    }
    page.append("\n## Subjects\n\n| Subject | What it does |\n|---|---|\n");
    Catalogue.subjectNames()
        .forEach(
            name ->
                page.append("| `%s` | %s |\n".formatted(name, Catalogue.describeSubject(name))));
    Path current = Files.writeString(Path.of("target/catalogue.md"), page);

    assertThat(Path.of("../docs/catalogue.md"))
        .as("copy %s to docs/", current.toAbsolutePath())
        .hasSameTextualContentAs(current);
  }

  @Test
  void eachScenarioIsOfOneKindAndEachKindIsInTheCore() {
    assertThat(Catalogue.scenarios())
        .allSatisfy(
            each ->
                assertThat(each.tags())
                    .filteredOn(KINDS::contains)
                    .hasSize(1)
                    .first()
                    .isEqualTo(each.tags().get(0)));
    assertThat(Catalogue.tagged(List.of("CORE"))).flatMap(Scenario::tags).containsAll(KINDS);
  }

  private static String row(Scenario scenario) {
    return "| `%s`%s | %s | %s | %s |\n"
        .formatted(
            scenario.name(),
            scenario.tags().stream().skip(1).map(tag -> " " + tag).collect(Collectors.joining(",")),
            scenario.description(),
            expectations(scenario),
            scenario.catches().entrySet().stream()
                .map(
                    flaw -> "`%s`: %s".formatted(flaw.getKey(), String.join(", ", flaw.getValue())))
                .collect(Collectors.joining("; ")));
  }

  /** The lines in which its expectations differ from the defaults. */
  private static String expectations(Scenario scenario) {
    String usual = Yaml.write(ScenarioBuilder.named("usual").build().expect());
    return Yaml.write(scenario.expect())
        .lines()
        .filter(line -> usual.lines().noneMatch(line::equals))
        .map(line -> line.replace(":", "").replace("'", ""))
        .collect(Collectors.joining(", "));
  }
}

package dev.harrier.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RecipesPageTest {
  @Test
  void thePageQuotesEachRecipesSubjectFileAsItIs() throws IOException {
    String page = Files.readString(Path.of("../../docs/recipes.md"));
    Set<String> recipes = CaseFile.read("recipes/cases.yaml", RecipesIT.Recipe.class).keySet();

    assertThat(recipes).isNotEmpty();
    for (String recipe : recipes) {
      String subject = Files.readString(Path.of("recipes", recipe, "mended.yaml"));
      assertThat(page).contains("```yaml\n" + subject + "```");
    }
  }
}

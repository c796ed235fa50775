package dev.harrier.harness.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two reference pages say what the reader accepts. */
class ReferencePagesTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```yaml\\R(.*?)```");

  private static String page(String kind) throws IOException {
    return Files.readString(Path.of("../docs/" + kind + "-file.md"));
  }

  /** Each example, with those of the required lines whose keys it leaves out. */
  private static List<Source> examples(String kind, String... required) throws IOException {
    List<Source> examples = new ArrayList<>();
    for (MatchResult match : EXAMPLE.matcher(page(kind)).results().toList()) {
      StringBuilder text = new StringBuilder(match.group(1));
      for (String line : required) {
        String key = line.substring(0, line.indexOf(' '));
        if (match.group(1).lines().noneMatch(each -> each.startsWith(key))) {
          text.append(line).append('\n');
        }
      }
      examples.add(Source.of("example", text.toString().replace("python3", "sh")));
    }
    return examples;
  }

  @Test
  void eachScenarioExampleIsRead() throws IOException {
    assertThat(examples("scenario", "name: a"))
        .hasSizeGreaterThan(1)
        .allSatisfy(example -> Scenario.read(example, List.of()));
  }

  @Test
  void eachSubjectExampleIsRead() throws IOException {
    assertThat(
            examples(
                "subject",
                "command: [sh, ${amqp.url}, ${redis.url}]",
                "effects: {source: redis, list: a}"))
        .hasSizeGreaterThan(1)
        .allSatisfy(example -> Subject.load(example, Path.of(""), Expect.class));
  }

  @ParameterizedTest
  @ValueSource(strings = {"scenario", "subject"})
  void eachKeyAndChoiceIsOnItsPage(String kind) throws IOException {
    JsonNode schema =
        new ObjectMapper().readTree(Path.of("../docs/" + kind + ".schema.json").toFile());
    Set<String> words = new TreeSet<>(schema.findValuesAsText("const"));
    schema.findValues("enum").forEach(choices -> choices.forEach(each -> words.add(each.asText())));
    schema.findValues("properties").forEach(keys -> keys.fieldNames().forEachRemaining(words::add));

    assertThat(words).hasSizeGreaterThan(50).isSubsetOf(page(kind).split("[^\\w-]+"));
  }
}

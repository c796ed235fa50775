package dev.harrier.harness.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.subject.Template;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComposeTextTest {
  private static final List<String> PIECES =
      List.of(
          "$", "{", "}", "${a}", "'", "\"", "\\", " ", "#", ":", "-", ",", "\n", "é", "null", "1",
          "=");

  private final Interpolation variables =
      new Interpolation(Map.of("SET", "x", "EMPTY", ""), new Remarks());

  public record Written(Template value, List<Template> list) {}

  private static Stream<String> awkwardTexts() {
    Random random = new Random(19);
    return Stream.generate(
            () ->
                random
                    .ints(random.nextInt(6), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining()))
        .limit(1_000);
  }

  @Test
  void anyTextReachesTheServiceAsItWas() {
    assertThat(awkwardTexts())
        .allSatisfy(
            text -> {
              String literal = SubjectDraft.literal(text);
              String yaml =
                  "value: "
                      + DraftText.scalar(literal)
                      + "\nlist: "
                      + DraftText.list(List.of(literal));
              Written read = Yaml.read(Source.of("draft", yaml), Written.class, List.of());
              assertThat(read.value().render(name -> null)).isEqualTo(text);
              assertThat(read.list()).map(word -> word.render(name -> null)).containsExactly(text);
            });
  }

  @Test
  void anyTextSurvivesComposesQuoting() {
    assertThat(awkwardTexts())
        .allSatisfy(
            text -> {
              String quoted = '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
              assertThat(ShellWords.split(" a " + quoted)).containsExactly("a", text);
              Source file = Source.of(".env", "A=" + quoted.replace("$", "$$") + "\nB=c");
              assertThat(DotEnv.read(file, variables)).isEqualTo(Map.of("A", text, "B", "c"));
            });
  }

  @ParameterizedTest
  @CsvSource({
    "$SET/${SET}, x/x",
    "${EMPTY:-d}/${EMPTY-d}/${NONE-d}, d//d",
    "${SET:+d}/${EMPTY:+d}/${EMPTY+d}, d//d",
    "${NONE:-${SET:?why}}, x",
    "$$SET $1 $, $SET $1 $"
  })
  void variablesAreFilledInAsComposeDoes(String text, String filled) {
    assertThat(variables.apply(text)).isEqualTo(filled);
  }

  @Test
  void anUnsetVariableIsRemarkedOnAndABadLineIsNamedButNotShown() {
    assertThat(variables.apply("a${NONE}b")).isEqualTo("ab");
    assertThat(variables.remarks().all()).singleElement().asString().startsWith("NONE is set");
    assertThatThrownBy(() -> DotEnv.read(Source.of(".env", "A=1\nB='hunter22\n"), variables))
        .hasMessageStartingWith(".env:2: ")
        .hasMessageNotContaining("hunter22");
  }
}

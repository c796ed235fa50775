package dev.harrier.harness.effect;

import static dev.harrier.harness.effect.Effects.idsIn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileEffectsTest {
  @TempDir Path scratch;

  private EffectSource holding(String spec, String text) throws IOException {
    var source = new FileEffects(Effects.spec(FileEffects.Spec.class, spec), scratch, List.of());
    Files.writeString(Path.of(source.placeholders().get("effects.file")), text);
    return source;
  }

  @Test
  void readsLinesHoweverTheyWereSaved() throws Exception {
    assertThat(idsIn(holding("{}", "\uFEFFa\r\n\r\n  b \n\uFEFFa\né")))
        .containsExactly("a", "b", "a", "é");
  }

  @Test
  void readsLinesThatCrossItsBuffer() throws Exception {
    List<String> ids = IntStream.range(0, 50_000).mapToObj(i -> "é" + i).toList();

    assertThat(idsIn(holding("{}", String.join("\n", ids)))).isEqualTo(ids);
  }

  @Test
  void picksByPointerThenPattern() throws Exception {
    assertThat(
            idsIn(
                holding(
                    "{pointer: /o/id}",
                    "{\"o\": {\"id\": 12, \"n\": NaN}}\n{\"o\": {\"id\": \"x\"}}")))
        .containsExactly("12", "x");
    assertThat(
            idsIn(
                holding("{pointer: /ref, pattern: '(ORD|INV)-(?<id>.+)'}", "{\"ref\": \"ORD-7\"}")))
        .containsExactly("7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {pointer: /id}         | {"other": 1}         | has no id at /id
      {pointer: /id}         | {"id": null}         | has no id at /id
      {pointer: /id}         | {"id": 1}{"id": 1}   | is not JSON
      {pointer: /id}         | {"id": 1             | is not JSON
      {pattern: 'id=(\\w+)'} | something else       | has 0 ids
      {pattern: 'id=(\\w+)'} | id=a id=b            | has 2 ids
      {pattern: 'id=(\\w)'}  | id=aid=a             | has 2 ids
      """)
  void aLineWithoutExactlyOneIdIsNeverSkipped(String spec, String line, String reason) {
    assertThatThrownBy(() -> idsIn(holding(spec, "\n" + line)))
        .isInstanceOf(UnreadableEffects.class)
        .hasMessageContainingAll("line 2", reason);
  }

  @Test
  void aFileThatWasOverwrittenProvesNothing() throws Exception {
    EffectSource source = holding("{}", "a\nb\n");
    source.progress();
    Files.writeString(Path.of(source.placeholders().get("effects.file")), "a\n");

    assertThatThrownBy(() -> idsIn(source)).hasMessageContaining("open it for appending");
  }

  @Test
  void anEndlessLineIsRefused() {
    assertThatThrownBy(() -> idsIn(holding("{}", "x".repeat(17 << 20))))
        .hasMessageContaining("over the limit");
  }

  @Test
  void aCarriageReturnAloneEndsALine() throws Exception {
    assertThat(idsIn(holding("{}", "a\rb\r"))).containsExactly("a", "b");
  }

  @Test
  void utf16IsNotTakenForStrayIds() {
    String written = new String("a\r\nb\r\n".getBytes(StandardCharsets.UTF_16LE), UTF_8);

    assertThatThrownBy(() -> idsIn(holding("{}", written)))
        .hasMessageContainingAll("line 1", "UTF-16");
  }

  @Test
  void aRecordThatWouldExhaustTheStackOrTheHeapIsUnreadable() {
    assertThatThrownBy(() -> idsIn(holding("{pattern: '((a|bc)*)'}", "abc".repeat(200_000))))
        .isInstanceOf(UnreadableEffects.class)
        .hasMessageContainingAll("line 1", "too much work");
    assertThatThrownBy(() -> idsIn(holding("{pointer: /0}", "[" + "1,".repeat(1_000_000) + "1]")))
        .hasMessageContaining("over the limits");
  }
}

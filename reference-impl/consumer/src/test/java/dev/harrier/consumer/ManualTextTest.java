package dev.harrier.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ManualTextTest {
  @Test
  void theManualsExamplesAreExactlyThoseThatTestsRun() throws IOException {
    Path tests = Path.of("src/test/java/dev/harrier/consumer");
    String sources =
        Files.readString(tests.resolve("OrderService.java"))
            + Files.readString(tests.resolve("ManualIT.java"));

    assertThat(blocks(Files.readString(Path.of("../../docs/library.md")), "```java", "```"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(blocks(sources, "// snippet: \\w+", " *// end"));
  }

  private static List<String> blocks(String text, String start, String end) {
    return Pattern.compile(start + "\\R(.*?)\\R" + end, Pattern.DOTALL)
        .matcher(text)
        .results()
        .map(block -> block.group(1).stripIndent())
        .toList();
  }
}

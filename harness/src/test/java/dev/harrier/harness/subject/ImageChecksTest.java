package dev.harrier.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageChecksTest {
  @TempDir Path folder;

  private Subject load(String lines) {
    String rest = "\nenv: {AMQP: ${amqp.url}, OUT: ${effects.file}}\neffects: {source: file}";
    return Subject.load(Source.of("s.yaml", lines.replace("; ", "\n") + rest), folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          image: Orders 2                                     | is not an image's name
          image: ''                                           | is not an image's name
          image: a; command: [${java}, -jar, a.jar]           | not in the image
          image: a; container: {volumes: [./absent:/data]}    | absent: no such file or folder
          image: a; container: {volumes: [data]}              | a volume is PATH:/PATH/IN/CONTAINER
          image: a; container: {workdir: app}                 | must be an absolute path
          image: a; container: {entrypoint: [a, ${port}]}     | takes no placeholder
          command: [sh]; container: {init: true}              | container needs an image
          """)
  void aMistakeIsNamedWithoutAnEngine(String lines, String message) {
    assertThatThrownBy(() -> load(lines))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theProgramsOfAnImageAreNotLookedForOnThisMachine() {
    Subject subject =
        load(
            "image: registry.example:5000/shop/orders:2.4; command: [only-there];"
                + " messages: {sample: [only-there, ${id}]}");

    assertThat(subject.services().get(0).image()).endsWith("orders:2.4");
  }
}

package dev.harrier.harness.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.harrier.harness.input.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An error shows the line of its mistake, and CI keeps the error. */
class SecretsInErrorsTest {
  @TempDir Path home;

  private Throwable refusalOf(String lines) throws IOException {
    String sound =
        "effects: {source: file}\n"
            + (lines.contains("command:") ? "" : "command: [sh, ${amqp.url}, ${effects.file}]\n");
    Files.writeString(home.resolve("s.yaml"), sound + lines);
    return catchThrowableOfType(InputException.class, () -> Catalogue.subject("s.yaml", home));
  }

  private static String printed(Throwable refusal) {
    StringWriter text = new StringWriter();
    refusal.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "env:\n  DB_PASSWORD: \"hunter2\" zebra",
        "env:\n  DB_PASSWORD: hunter2: zebra",
        "env:\n  DB_PASSWORD: *hunter2",
        "env:\n  DB_PASSWORD: !hunter2 zebra",
        "env:\n  DB_PASSWORD: 'hunter2, zebra",
        "env:\n  DB_PASSWORD: a${Hunter2}zebra",
        "env:\n  DB_PASSWORD: a\n  DB_PASSWORD: hunter2",
        "env:\n  DB_PASSWORD:\n    - hunter2",
        "env:\n  DB_PASSWORD=hunter2",
        "env:\n  - DB_PASSWORD=hunter2",
        "env: {DB_PASSWORD=hunter2}",
        "env: {API_TOKEN: hunter2, A: '${amqp.ulr}'}",
        "env: {A: '${amqp.ulr}', apiKey: 'hunter2,zebra'}",
        "env:\n  DB: postgres://shop:hunter2@db/${databse}",
        "env:\n  DB: jdbc:postgresql://db/${databse}?password=hunter2",
        "env:\n  DB: Server=${databse};Pwd=hunter2 zebra;Uid=a",
        "env:\n  SENTRY_DSN: https://hunter2@sentry/${projet}",
        "env:\n  DB: \"{\\\"db\\\": \\\"${databse}\\\", \\\"password\\\": \\\"hunter2\\\"}\"",
        "DB_PASSWORD: hunter2",
        "command: [no-such-program, --password, hunter2]",
        "command: [no-such-program --password hunter2]",
        "command:\n  - sh\n  - --password\n  - hunter2${",
      })
  void aSubjectFilesSecretIsNotEchoed(String lines) throws IOException {
    assertThat(printed(refusalOf(lines)))
        .contains("s.yaml:")
        .doesNotContainIgnoringCase("hunter2")
        .doesNotContain("zebra");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"users\": [{\"name\": \"a\", \"password\": hunter2}]}",
        "{\"users\":[{\"password_hash\":\"hunter2\",\"tags\":\"\"}],\"queues\":[,]}",
        "{\"parameters\": [{\"src-uri\": \"amqp://a:hunter2@b\"} {}]}"
      })
  void norIsOneOfADefinitionsFile(String json) throws IOException {
    Files.writeString(home.resolve("d.json"), json);

    assertThat(printed(refusalOf("topology: {definitions: d.json}")))
        .contains("d.json:1:")
        .doesNotContain("hunter2");
  }

  @Test
  void theCaretStillPointsAtTheMistake() throws IOException {
    assertThat(refusalOf("env: {API_TOKEN: a-long-secret, A: '${amqp.ulr}'}"))
        .hasMessageEndingWith(
            """
            :3:36: unknown placeholder "amqp.ulr". Did you mean "amqp.url"? For a literal ${, write $${.
              env: {API_TOKEN: ***, A: '${amqp.ulr}'}
                                       ^\
            """);
  }

  @Test
  void aPlaceholderIsNoSecret() throws IOException {
    assertThat(refusalOf("env:\n  DB_PASSWORD: ${postgres.pasword}"))
        .hasMessageContainingAll("\"postgres.pasword\"", "DB_PASSWORD: ${postgres.pasword}");
  }
}

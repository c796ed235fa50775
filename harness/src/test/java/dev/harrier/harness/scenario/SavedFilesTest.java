package dev.harrier.harness.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.subject.Subject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save and type them give what the clean ones give. */
class SavedFilesTest {
  private static final String SCENARIO =
      """
      name: drop
      description: |
        Two
        lines.
      broker:
        config: {heartbeat: 30}
      queue: {type: classic, ttl: 15s}
      load: {rate: 500/s, duration: 1.5min, size: 4KiB, arrivals: poisson}
      faults:
        - {at: 200ms, do: silent-drop, direction: up, when: {frame: ack}}
        - {do: slow-link, lasts: 15s, bandwidth: 200KB/s}
      expect: {lost: any, resumes-within: 15s}
      """;
  private static final String SUBJECT =
      """
      command: [sh, consumer.sh]
      env:
        URL: ${amqp.url}
        EFFECTS: ${effects.file}
      effects: {source: file}
      stop: {signal: sigint, grace: 15s}
      topology:
        definitions: FOLDER/export.json
      expect:
        scenarios:
          drop: {resumes-within: 20s}
      """;
  private static final String DEFINITIONS =
      """
      {"vhosts": [{"name": "shop"}],
       "queues": [{"name": "work", "vhost": "shop", "auto_delete": false}],
       "exchanges": [{"name": "events", "vhost": "shop", "type": "topic"}],
       "policies": [{"name": "dlx", "vhost": "shop", "pattern": "^work", "definition": {}}]}
      """;

  /** The names and units above that are Harrier's or RabbitMQ's words, and not the user's. */
  private static final Pattern WORDS =
      Pattern.compile(
          "[a-z_-]+(?=\"?:)|(?<=\\d)[a-zA-Z/]+|classic|poisson|silent-drop|slow-link|\\b(up|ack|any|file|sigint|topic)\\b");

  private enum Saved {
    WITH_CRLF(text -> text.replace("\n", "\r\n")),
    WITH_CR(text -> text.replace('\n', '\r')),
    WITH_A_BOM(text -> "\uFEFF" + text),
    WITH_BLANK_LINES(text -> "\n\n" + text.replace("}\n", "}  \n \n\n") + "\n"),
    WITHOUT_THE_LAST_LINE_END(String::strip),
    IN_UPPER_CASE(
        text -> WORDS.matcher(text).replaceAll(word -> word.group().toUpperCase(Locale.ROOT))),
    WITH_SPACES_BEFORE_UNITS(text -> text.replaceAll("(?<=\\d)(?=[a-zA-Z/])", " "));

    private final UnaryOperator<String> change;

    Saved(UnaryOperator<String> change) {
      this.change = change;
    }
  }

  @TempDir Path home;

  private List<Object> read(String folderName, UnaryOperator<String> change) throws IOException {
    Path folder = Files.createDirectories(home.resolve(folderName).resolve(folderName)).getParent();
    Files.writeString(folder.resolve("a scenario.yaml"), change.apply(SCENARIO));
    Files.writeString(
        folder.resolve("orders.yaml"), change.apply(SUBJECT).replace("FOLDER", folderName));
    Files.writeString(folder.resolve(folderName).resolve("export.json"), change.apply(DEFINITIONS));
    Subject subject = Catalogue.subject(folderName + "/orders.yaml", home);
    List<String> budgets = new ArrayList<>();
    subject
        .expectations("drop")
        .forEach((key, value) -> budgets.add("expect." + key + "=" + value));
    return List.of(
        Scenario.read(Catalogue.scenario(folderName + "/a scenario.yaml", home), budgets),
        subject.name(),
        subject.file().command(),
        subject.effects(),
        subject.file().stop(),
        subject.definitions());
  }

  @ParameterizedTest
  @EnumSource
  void theWayOfSavingChangesNothing(Saved saved) throws IOException {
    assertThat(read("saved", saved.change)).isEqualTo(read("clean", text -> text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"my files (2)", "Grüße 注文"})
  void norDoesThePath(String folder) throws IOException {
    Assumptions.assumeTrue(
        Charset.forName(System.getProperty("native.encoding")).newEncoder().canEncode(folder),
        "Java cannot name this file under the present locale");

    assertThat(read(folder, text -> text)).isEqualTo(read("clean", text -> text));
  }
}

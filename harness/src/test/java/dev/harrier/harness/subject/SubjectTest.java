package dev.harrier.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.effect.Regex;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.JsonSchemas;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.ledger.MessageKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubjectTest {
  private static final String SMALLEST =
      """
      command: [sh, consumer.sh]
      env:
        AMQP_URL: ${amqp.url}
        EFFECTS: ${effects.file}
      effects: {source: file}
      """;
  private static final String TWO_VHOSTS =
      """
      {"users": [{"name": "admin"}], "parameters": [{"vhost": "a", "component": "shovel"}],
       "queues": [{"name": "work", "vhost": "a"}, {"name": "other", "vhost": "b"},
                  {"name": "both", "vhost": "a"}, {"name": "both", "vhost": "b"}]}
      """;

  record Budgets(@Default("0") int lost, @Nullable Duration resumesWithin) {}

  @TempDir Path home;

  private Subject load(String text) throws IOException {
    return Subject.load(Source.of(Files.writeString(home.resolve("orders.yaml"), text)), home);
  }

  @Test
  void theSmallestFileGetsSafeDefaults() throws IOException {
    Subject subject = load(SMALLEST);

    assertThat(subject.name()).isEqualTo("orders");
    assertThat(Subjects.with(home, "").name()).isEqualTo(home.getFileName().toString());
    assertThat(subject.folder()).isEqualTo(home);
    assertThat(subject.file().promise()).isEqualTo(SubjectFile.Promise.EXACTLY_ONCE);
    assertThat(subject.stores()).isEmpty();
    assertThat(subject.offers(MessageKind.POISON)).isFalse();
    assertThat(IntStream.range(0, 256).filter(subject.file().stop()::isClean))
        .containsExactly(0, 143);
  }

  @Test
  void aSubjectFileReadsBackAsWritten() throws IOException {
    SubjectFile file =
        load(SMALLEST
                + "messages: {message-id: null, headers: {n: 1, s: '1'}}\nstop: {signal: int}\nexpect: {lost: 2}")
            .file();

    assertThat(load(Yaml.write(file)).file()).isEqualTo(file);
  }

  @Test
  void reportsEveryMistakeBeforeAnythingStarts() {
    assertThatThrownBy(
            () ->
                load(
                    """
        command: [python3 consumer.py]
        env: {A: "${amqp.ulr}", B: "${amqp.port}"}
        effects: {source: file}
        schema: missing.sql
        folder: missing
        """))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(
            "orders.yaml:1:11: the program \"python3 consumer.py\" is not on the PATH. Give each argument",
            "orders.yaml:2:10: unknown placeholder \"amqp.ulr\". Did you mean \"amqp.url\"?",
            "orders.yaml:3:10: the service is never told where its effects go",
            "missing.sql: no such file",
            "missing: no such folder");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      format: 2                                               | reads format 1
      env: {A: "${HOME}"}                                     | For a literal ${, write $${
      env: {A: "${queue"}                                     | not closed
      env: {A: "${effects.url}"}                              | needs effects: {source: http}
      env: {A: "${retry.delay.millis}"}                       | as the default
      stop: {signal: SIGKILL}                                 | unknown stop signal
      messages: {offers: [flaky], body: '"${id}"'}            | would look like any other
      messages: {message-id: null, body: fixed}               | must carry ${id}
      messages: {body: '{"id": ${id}}'}                       | not valid JSON
      messages: {body: {id: "${id}"}}                         | in quotes
      messages: {headers: {a: [1]}}                           | none of these
      topology: {routing-key: other}                          | needs an exchange
      topology: {declared-by: service, dead-letter: false}    | Harrier declares
      topology: {delay-queues: ["${instance}"]}               | unknown placeholder
      effects: {source: log}                                  | needs a pattern
      effects: {source: log, pattern: done}                   | needs parentheses
      effects: {source: log, pattern: "(a"}                   | not a valid regular expression
      effects: {source: redis, list: a, set: b}               | name one Redis key
      effects: {source: queue, queue: work}                   | cannot be the work queue
      effects: {source: file, pointer: id}                    | JSON pointer
      effects: {source: fiel}                                 | unknown effect source "fiel". Did you mean "file"?
      """)
  void refuses(String line, String reason) {
    assertThatThrownBy(() -> Subjects.with(line))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("subject.yaml:1:")
        .hasMessageContaining(reason);
  }

  @Test
  void refusesAServiceThatWouldConnectToItsOwnBroker() {
    assertThatThrownBy(() -> load(SMALLEST.replace("${amqp.url}", "amqp://localhost")))
        .hasMessageContaining("never told where the broker is");
  }

  @Test
  void valuesAndEscapesAreNotExpanded() {
    assertThat(
            Template.parse("$${a} ${A} ${b:-7} $5 \\1")
                .render(name -> name.equals("a") ? "${b}$1" : null))
        .isEqualTo("${a} ${b}$1 7 $5 \\1");
  }

  @Test
  void aScenariosBudgetWinsOverTheGeneralOne() {
    Subject subject =
        Subjects.with(
            "expect: {scenarios: {drop: {resumes-within: 20s}}, lost: 1, resumes-within: 9s}");
    subject.checkScenarioNames(List.of("drop"));

    assertThat(subject.expectations("drop"))
        .isEqualTo(Map.of("lost", "1", "resumes-within", "20s"));
    assertThat(subject.expectations("baseline")).containsEntry("resumes-within", "9s");
  }

  @Test
  void aMisspeltBudgetOrScenarioIsAnError() {
    String expect = "expect: {lsot: 1, scenarios: {dorp: {resumes-within: 20}}}";
    Source source = Source.of("subject.yaml", expect + "\n" + SMALLEST);

    assertThatThrownBy(() -> Subject.load(source, home, Budgets.class))
        .hasMessageContainingAll("subject.yaml:1:10: unknown key \"lsot\"", "20 needs a unit");
    assertThatThrownBy(() -> Subjects.with(expect).checkScenarioNames(List.of("drop")))
        .hasMessageContaining("Did you mean \"drop\"?");
  }

  @Test
  void takesOnlyTheTopologyOfTheVhostThatHoldsTheQueue() throws IOException {
    Files.writeString(home.resolve("my export.json"), "\uFEFF" + TWO_VHOSTS.replace("\n", "\r\n"));

    assertThat(load(SMALLEST + "topology: {definitions: my export.json}").definitions())
        .contains(
            "{\"queues\":[{\"name\":\"work\"},{\"name\":\"both\"}],\"exchanges\":[],\"bindings\":[],\"policies\":[]}");
    assertThat(
            load(SMALLEST + "topology: {definitions: my export.json, queue: both, vhost: b}")
                .definitions()
                .orElseThrow())
        .contains("other")
        .doesNotContain("work");
    assertThatThrownBy(
            () -> load(SMALLEST + "topology: {definitions: my export.json, queue: both}"))
        .hasMessageContaining("Set topology.vhost to one of: a, b");
    assertThatThrownBy(
            () -> load(SMALLEST + "topology: {definitions: my export.json, queue: wrok}"))
        .hasMessageContaining("Did you mean \"work\"?");
  }

  @Test
  void aMistypedVhostDoesNotDropAPolicyInSilence() throws IOException {
    Files.writeString(
        home.resolve("d.json"),
        """
        {"vhosts": [{"name": "shop"}], "queues": [{"name": "work", "vhost": "shop"}],
         "policies": [{"name": "dlx", "vhost": "Shop", "pattern": "", "definition": {}}]}
        """);

    assertThatThrownBy(() -> load(SMALLEST + "topology: {definitions: d.json}"))
        .hasMessageContainingAll("d.json:2:15", "policies", "Did you mean \"shop\"?");
  }

  @Test
  void brokenDefinitionsAreRefusedWithTheirLine() throws IOException {
    Files.writeString(home.resolve("d.json"), "{\n\"queues\": [,]}");

    assertThatThrownBy(() -> load(SMALLEST + "topology: {definitions: d.json}"))
        .hasMessageContaining("d.json:2:12: not valid JSON");
  }

  @Test
  void theStarterFileIsValidWithItsOptionalPartsToo() throws IOException {
    String starter = Subject.starterText().replace("python3", "sh");
    int optional = starter.indexOf("# promise");

    assertThat(load(starter).offers(MessageKind.POISON)).isFalse();
    assertThat(
            load(starter.substring(0, optional)
                    + starter.substring(optional).replaceAll("(?m)^# ", ""))
                .offers(MessageKind.POISON))
        .isTrue();
  }

  @Test
  void thePublishedSchemaIsCurrent() throws IOException {
    Path current =
        Files.writeString(Path.of("target/subject.schema.json"), JsonSchemas.of(SubjectFile.class));

    assertThat(Files.readString(Path.of("../docs/subject.schema.json")).lines())
        .as("copy %s to docs/", current.toAbsolutePath())
        .containsExactlyElementsOf(Files.readAllLines(current));
  }

  @Test
  void everyMistakeInADefinitionsFileHasItsPlace() throws IOException {
    Files.writeString(
        home.resolve("d.json"),
        """
        {"rabbit_version": "4.0.5", "users": [], "permissions": [], "global_parameters": [],
         "queues": [{"name": "work", "argumnets": {}, "node": "rabbit@a"}, null],
         "polices": [],
         "exchanges": {}, "bindings": [{"source": "a"}]}
        """);

    assertThatThrownBy(() -> load(SMALLEST + "topology: {definitions: d.json}"))
        .hasMessageContainingAll(
            "d.json:2:13: unknown key \"argumnets\". Did you mean \"arguments\"?",
            "d.json:2:68: the key \"name\" is missing",
            "d.json:3:2: unknown key \"polices\". Did you mean \"policies\"?",
            "d.json:4:2: exchanges must be a list",
            "d.json:4:32: the key \"destination\" is missing")
        .hasMessageNotContaining("d.json:1:")
        .hasMessageNotContaining("key \"node\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "[]", "{\"queues\": [", "{\"queues\": [{\"name\": \"work\"}]} {}"})
  void definitionsThatAreNoExportAreRefused(String text) throws IOException {
    Files.writeString(home.resolve("d.json"), text);

    assertThatThrownBy(() -> load(SMALLEST + "topology: {definitions: d.json}"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("d.json:1:");
  }

  @Test
  void aMatchThatBacktracksWithoutEndIsGivenUp() {
    Regex pattern = Regex.parse(".*.*.*shipped (\\d+)");

    assertThat(pattern.picksIn("a shipped 7", 1_000_000)).containsExactly("7");
    assertThatThrownBy(() -> pattern.picksIn("a".repeat(5_000), 1_000_000))
        .isInstanceOf(Regex.TooCostly.class);
  }
}

package dev.harrier.scenarios;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.compose.SubjectDraft;
import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.testcontainers.images.builder.ImageFromDockerfile;

/**
 * The Go recipe as an image that has no shell and is not root. {@code .ci/containers} builds it.
 */
@EnabledIfEnvironmentVariable(named = "HARRIER_BUSYBOX_IMAGE", matches = "harrier-local/.*")
class DockerImagesIT extends Runs {
  private static final Path RECIPE = Path.of("examples/recipes/go-protobuf");

  /** Has the server log each commit of a shipment: a record that Harrier never reads. */
  private static final String RECORD =
      """
      CREATE FUNCTION log_shipment() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN RAISE LOG 'committed shipment %', NEW.order_id; RETURN NULL; END $$;
      CREATE CONSTRAINT TRIGGER log_shipment AFTER INSERT ON shipments
        DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION log_shipment();
      """;

  private static final Pattern COMMITTED = Pattern.compile("LOG: +committed shipment (\\S+)");
  private static final String MESSAGES_AND_EFFECTS =
      """
      messages: {sample: [/bin/send, "${id}"]}
      effects: {source: sql, query: SELECT order_id FROM shipments}
      """;

  @TempDir Path folder;

  DockerImagesIT() {
    super("images");
  }

  @BeforeAll
  void buildTheImages() {
    new ImageFromDockerfile("shipping").withFileFromPath(".", RECIPE).get();
    new ImageFromDockerfile("shipping-built-in")
        .withFileFromString(
            "Dockerfile",
            """
            FROM shipping
            ENV AMQP_URL=amqp://guest:guest@rabbitmq:5672/
            ENV DATABASE_URL=postgres://postgres:postgres@db:5432/shop
            """)
        .get();
  }

  private void writeSchema() throws IOException {
    Files.writeString(
        folder.resolve("schema.sql"), Files.readString(RECIPE.resolve("schema.sql")) + RECORD);
  }

  private Path subject(String form) throws IOException {
    writeSchema();
    String text =
        """
        image: shipping
        env: {AMQP_URL: ${amqp.url}, DATABASE_URL: ${postgres.url}, HANDLER: %s}
        schema: schema.sql
        """
            .formatted(form);
    return Files.writeString(folder.resolve(form + ".yaml"), text + MESSAGES_AND_EFFECTS);
  }

  /** The service exits when it loses the broker, so the reset costs one crash. */
  @Test
  void eachFaultOfAProcessHitsAContainer() throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("faults.yaml"),
            """
            name: faults
            consumers: 2
            load: {rate: 200/s, duration: 3s, trickle: 200/s}
            faults:
              - {at: 300ms, do: crash}
              - {do: crash-before-ack}
              - {do: crash-after-ack}
              - {do: pause, lasts: 500ms}
              - {do: throttle, lasts: 500ms}
              - {do: restart, target: all}
              - {do: stop}
              - {do: start}
              - {do: reset}
            expect: {crashes: 1, unclean-exits: 0}
            """);

    RunResult result = harrier.run(scenario.toString(), subject("mended").toString());

    RunAssert.assertThat(result).passed();
    assertAgreesWithTheRecord(result);
  }

  @ParameterizedTest
  @CsvSource({"flawed, FAIL", "mended, PASS"})
  void everyStepGivesEachFormItsVerdict(String form, Verdict verdict) throws IOException {
    RunResult result = harrier.run("every-step", subject(form).toString());

    RunAssert.assertThat(result).hasVerdict(verdict);
    assertThat(result.broken())
        .isEqualTo(verdict == Verdict.FAIL ? List.of("duplicated") : List.of());
    Steps steps = requireNonNull(result.summary().steps());
    assertThat(steps.hit()).isPositive().isEqualTo(steps.cases());
    assertAgreesWithTheRecord(result);
  }

  /** An instance counts as ready only once it has subscribed through its own link. */
  @Test
  void twoInstancesOfAComposeServiceEachGetTheAddressesThatItHasBuiltIn() throws Exception {
    writeSchema();
    Files.writeString(
        folder.resolve("compose.yaml"),
        """
        services:
          shipping:
            image: shipping-built-in
            environment: [HANDLER=mended]
            depends_on: [rabbitmq, db]
          rabbitmq: {image: "rabbitmq:4"}
          db:
            image: postgres:17
            volumes: [./schema.sql:/docker-entrypoint-initdb.d/schema.sql]
        """);
    SubjectDraft draft =
        SubjectDraft.of(folder.resolve("compose.yaml"), "shipping", folder, Map.of());
    Path subject =
        Files.writeString(folder.resolve("subject.yaml"), draft.text() + MESSAGES_AND_EFFECTS);

    RunResult result =
        harrier.run(ScenarioBuilder.from("crash-before-ack").consumers(2), subject.toString());

    RunAssert.assertThat(result).passed();
    assertThat(result.folder().resolve("logs/consumer-2.log")).exists();
    assertAgreesWithTheRecord(result);
  }

  @Test
  void aProgramThatTheImageLacksIsAnErrorAndNoVerdict() throws Exception {
    Files.writeString(
        folder.resolve("subject.yaml"),
        """
        image: shipping
        container: {entrypoint: [/bin/absent]}
        env: {AMQP_URL: ${amqp.url}}
        effects: {source: log, pattern: 'shipped (\\S+)'}
        """);

    assertThatThrownBy(() -> harrier.run("baseline", folder.resolve("subject.yaml").toString()))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("cannot start consumer-1", "/bin/absent");
  }

  private static void assertAgreesWithTheRecord(RunResult result) throws IOException {
    Collection<Long> commits;
    try (Stream<Path> files = Files.walk(result.folder())) {
      Path log = files.filter(file -> file.endsWith("postgres.log")).findAny().orElseThrow();
      commits =
          COMMITTED
              .matcher(Files.readString(log, StandardCharsets.ISO_8859_1))
              .results()
              .collect(groupingBy(line -> line.group(1), counting()))
              .values();
    }
    Messages counted = result.summary().messages();
    assertThat(result.summary().doubts()).isEmpty();
    assertThat(counted.applied())
        .isPositive()
        .isEqualTo(commits.size())
        .isEqualTo(counted.confirmed());
    assertThat(counted.duplicated()).isEqualTo(commits.stream().filter(times -> times > 1).count());
  }
}

package dev.harrier.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.process.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** What the keys of a subject file become in a container. */
@EnabledIfEnvironmentVariable(named = "HARRIER_BUSYBOX_IMAGE", matches = "harrier-local/.*")
class DockerWorkloadsIT {
  @TempDir Path folder;
  private final TempFolder scratch;
  private final Path effects;

  DockerWorkloadsIT() throws IOException {
    scratch = TempFolder.forContainers("test");
    effects = Files.createTempFile(scratch.path(), "effects", "");
  }

  @AfterEach
  void removeScratch() {
    scratch.close();
  }

  private Workloads workloads(String lines) throws IOException {
    String text =
        """
        image: %s
        env: {AMQP: ${amqp.url}, EFFECTS: ${effects.file}}
        effects: {source: file}
        """
            .formatted(System.getenv("HARRIER_BUSYBOX_IMAGE"));
    Service service = Subject.load(Source.of("s.yaml", text + lines), folder).services().get(0);
    Map<String, String> values = new HashMap<>(service.placeholders());
    values.putAll(Map.of("amqp.url", "amqp://x", "effects.file", effects.toString()));
    InetAddress address = InetAddress.getByAddress(new byte[] {127, 1, 2, 3});
    return new Workloads(service, values, Map.of("rabbitmq", address), scratch.path());
  }

  private String outputOf(Workload workload) throws Exception {
    Path log = Files.createTempFile(folder, "log", "");
    try (Workload.Execution execution = workload.start(log, List.of())) {
      assertThat(execution.awaitExit(Duration.ofSeconds(10))).isTrue();
    }
    return Files.readString(log).strip();
  }

  private static List<Template> words(String... words) {
    return Stream.of(words).map(Template::parse).toList();
  }

  @Test
  void anyUserOfTheContainerCanWriteEffectsButNoOtherUserOfThisMachine() throws Exception {
    Workloads workloads =
        workloads("command: [sh, -c, 'id -u >>$EFFECTS']\ncontainer: {user: '4321'}");

    assertThat(outputOf(workloads.instance())).isEmpty();
    assertThat(effects).hasContent("4321");
    assertThat(Files.getPosixFilePermissions(scratch.path().getParent()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void theCommandFollowsTheEntryPointButOneBesideTheServiceIsWhole() throws Exception {
    Workloads workloads = workloads("command: [b, ${queue}]\ncontainer: {entrypoint: [echo, a]}");

    assertThat(outputOf(workloads.instance())).isEqualTo("a b work");
    assertThat(outputOf(workloads.beside(words("sh", "-c", "echo $$ $AMQP $HARRIER_STACK"))))
        .isEqualTo("1 amqp://x");
  }

  @Test
  void aProgramInTheFolderRunsOnThisMachine() throws Exception {
    Path script = Files.writeString(folder.resolve("tool"), "#!/bin/sh\npwd\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();

    assertThat(outputOf(workloads("").beside(words("./tool"))))
        .isEqualTo(folder.toRealPath().toString());
  }

  @Test
  void volumesTheFolderAndHostNamesAreThere() throws Exception {
    Files.writeString(folder.resolve("a.txt"), "text\n");
    Workloads workloads =
        workloads(
            """
            command: [sh, -c, 'cat a.txt ${folder}/a.txt; touch b ${folder}/b; grep rabbitmq /etc/hosts']
            container: {workdir: /app, volumes: [".:/app:ro"]}
            """);

    assertThat(outputOf(workloads.instance()))
        .contains("text\ntext\n", "127.1.2.3\trabbitmq", "Read-only");
    assertThat(folder.resolve("b")).doesNotExist();
  }
}

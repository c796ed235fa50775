package dev.harrier.harness.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.github.dockerjava.api.model.Container;
import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Launch;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;

/** What needs a JVM of its own: an engine that does not fit, and a harness that is killed. */
@EnabledIfEnvironmentVariable(named = "HARRIER_BUSYBOX_IMAGE", matches = "harrier-local/.*")
@Timeout(90)
class DockerEngineIT {
  @TempDir Path folder;

  /** Starts two containers, freezes one, and waits to be killed. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    var sleeper = DockerWorkloadIT.container(List.of("sleep", "120"), Map.of(), false);
    sleeper.start(Path.of("first.log"), List.of());
    sleeper.start(Path.of("second.log"), List.of()).signalAll(Signal.STOP);
    System.out.println("Holding");
    Thread.sleep(Duration.ofMinutes(1).toMillis());
  }

  static List<Container> all() {
    return DockerClientFactory.lazyClient()
        .listContainersCmd()
        .withShowAll(true)
        .withLabelFilter(List.of(ContainerEngine.LABEL))
        .exec();
  }

  static List<Container> subjects() {
    return all().stream().filter(each -> !each.getCommand().contains("signaller")).toList();
  }

  private Launch harness(String... before) {
    List<String> command = new ArrayList<>(List.of(before));
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Duser.home=" + folder));
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(":", -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(":"));
    command.addAll(List.of("-cp", classPath, getClass().getName()));
    return Child.command(command, folder.resolve("harness.log")).folder(folder);
  }

  @Test
  void aKilledHarnessLeavesNoContainerEvenWithoutRyukOrTheDockerCommand() throws Exception {
    await().until(() -> subjects().isEmpty());
    int before = all().size();
    Path docker = Files.writeString(folder.resolve("docker"), "#!/bin/sh\nexit 1\n");
    assertThat(docker.toFile().setExecutable(true)).isTrue();
    Map<String, String> path = Map.of("PATH", folder + ":" + System.getenv("PATH"));
    try (Child harness = harness().environment(path).start()) {
      await().atMost(Duration.ofMinutes(1)).until(() -> harness.tail(5).contains("Holding"));
      assertThat(subjects()).hasSize(2).allMatch(each -> each.getPorts().length == 0);

      harness.signal(Signal.KILL);

      await().atMost(Duration.ofSeconds(10)).until(() -> all().size() == before);
    }
  }

  @Test
  void anEngineWhoseContainersHaveAnotherLoopbackIsRefused() throws Exception {
    assertThat(
            failureOf(
                harness("unshare", "--net", "sh", "-c", "ip link set lo up; exec \"$@\"", "sh")))
        .contains("SetupException", "cannot reach this machine's loopback", "refused");
  }

  @Test
  void aMissingEngineIsRefused() throws Exception {
    Map<String, String> absent = Map.of("DOCKER_HOST", "unix://" + folder.resolve("absent.sock"));

    assertThat(failureOf(harness().environment(absent)))
        .contains("SetupException", "no Docker engine answers");
  }

  /**
   * The context's socket answers late, as a sleeping Docker Desktop's does, and then leads to the
   * engine.
   */
  @Test
  void anEngineIsFoundByItsContextAndWaitedForWhileItWakesUp() throws Exception {
    Path socket = folder.resolve("desktop.sock");
    Files.writeString(
        Files.createDirectories(folder.resolve(".docker/contexts/meta/1")).resolve("meta.json"),
        "{\"Name\": \"vm\", \"Endpoints\": {\"docker\": {\"Host\": \"unix://%s\"}}}"
            .formatted(socket));
    Files.writeString(folder.resolve(".docker/config.json"), "{\"currentContext\": \"vm\"}");
    try (ServerSocketChannel asleep =
            ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(socket));
        Child harness = harness().withoutVariables("DOCKER_HOST"::equals).start();
        SocketChannel ping = asleep.accept()) {
      Thread.sleep(3_000);
      Files.delete(socket);
      Files.createSymbolicLink(socket, Path.of(URI.create(System.getenv("DOCKER_HOST")).getPath()));
      ping.write(UTF_8.encode("HTTP/1.0 200 OK\r\n\r\nOK"));

      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> harness.tail(5).contains("Holding") || !harness.isAlive());
      assertThat(subjects()).as(harness.tail(30)).hasSize(2);
    }
    await().until(() -> subjects().isEmpty());
  }

  @Test
  void aMissingImageIsRefusedAfterOnePull() throws IOException {
    List<String> progress = new ArrayList<>();
    try (Port closed = Port.reserve()) {
      String image = "127.0.0.1:" + closed.number() + "/orders:2.4";

      assertThatThrownBy(() -> ContainerEngine.require(image, progress::add))
          .isInstanceOf(SetupException.class)
          .hasMessageContainingAll("has no image " + image, "connection refused", "Build or pull");
      assertThat(progress).containsExactly("Pulling the image " + image);
    }
  }

  private static String failureOf(Launch launch) throws Exception {
    try (Child harness = launch.start()) {
      assertThat(harness.awaitExit(Duration.ofSeconds(40))).isTrue();
      return harness.tail(100);
    }
  }
}

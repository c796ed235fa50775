package dev.harrier.harness.stack.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DockerEngineTest {
  @TempDir Path folder;

  private ServerSocketChannel listen(String name) throws IOException {
    return ServerSocketChannel.open(StandardProtocolFamily.UNIX)
        .bind(UnixDomainSocketAddress.of(folder.resolve(name)));
  }

  private String host(String name) {
    return "unix://" + folder.resolve(name);
  }

  @Test
  void aHungOrMissingEngineIsGivenUpInTime() throws IOException {
    try (ServerSocketChannel hung = listen("hung")) {
      long start = System.nanoTime();

      assertThat(
              DockerEngine.firstAnswering(
                  List.of(host("hung"), host("missing"), "not a URL"), Duration.ofMillis(200)))
          .isEmpty();

      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(2));
      assertThat(hung.accept()).isNotNull();
    }
  }

  @Test
  void anEngineThatAnswersIsFound() throws IOException {
    try (ServerSocketChannel engine = listen("engine")) {
      var found =
          CompletableFuture.supplyAsync(
              () ->
                  DockerEngine.firstAnswering(
                      List.of(host("missing"), host("engine")), Duration.ofSeconds(10)));
      try (SocketChannel client = engine.accept()) {
        client.read(ByteBuffer.allocate(1024));
        client.write(UTF_8.encode("HTTP/1.0 200 OK\r\n\r\nOK"));
      }
      assertThat(found.join()).contains(host("engine"));
    }
  }

  @Test
  void noEngineCostsNoWait() {
    long start = System.nanoTime();

    assertThat(DockerEngine.firstAnswering(List.of(host("missing")), Duration.ofMinutes(1)))
        .isEmpty();
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(10));
  }

  private EngineAddresses user(String variable, String value) {
    return new EngineAddresses(Map.of(variable, value), folder);
  }

  @Test
  void podmanIsTriedAfterDocker() {
    assertThat(user("XDG_RUNTIME_DIR", "/run/user/7").candidates())
        .startsWith("unix:///var/run/docker.sock", "unix:///run/user/7/docker.sock")
        .endsWith("unix:///run/user/7/podman/podman.sock", "unix:///run/podman/podman.sock");
  }

  @Test
  void theSelectedContextIsACandidateUnlessAHostIsConfigured() throws IOException {
    for (String name : List.of("colima", "other")) {
      Files.writeString(
          Files.createDirectories(folder.resolve(".docker/contexts/meta/" + name.hashCode()))
              .resolve("meta.json"),
          "{\"Name\": \"%s\", \"Endpoints\": {\"docker\": {\"Host\": \"%s\"}}}"
              .formatted(name, host(name)));
    }
    Path config =
        Files.writeString(
            folder.resolve(".docker/config.json"), "{\"currentContext\": \"colima\"}");

    assertThat(user("LANG", "C").candidates())
        .contains(host("colima"))
        .doesNotContain(host("other"));
    assertThat(user("DOCKER_CONTEXT", "other").candidates())
        .contains(host("other"))
        .doesNotContain(host("colima"));
    assertThat(user("DOCKER_HOST", host("own")).candidates()).containsExactly(host("own"));
    Files.writeString(config, "{");
    assertThat(user("LANG", "C").candidates()).doesNotContain(host("colima"), host("other"));
  }

  @ParameterizedTest
  @CsvSource({
    "'', 127.0.0.1, false",
    "localhost, 127.0.0.1, true",
    "127.0.0.1, 127.0.0.1, true",
    "192.0.2.2, 192.0.2.2, false",
    "host.docker.internal, 127.0.0.1, false",
    "0.0.0.0, 127.0.0.1, false"
  })
  void theHostOverrideSaysWhereRyukListensAndWhetherAContainerHasTheEnginesLoopback(
      String override, String ryuk, boolean shared) {
    EngineAddresses user = user("TESTCONTAINERS_HOST_OVERRIDE", override);

    assertThat(RyukOnLoopback.addressFor(user)).isEqualTo(ryuk);
    assertThat(DockerEngine.sharesLoopback(user, true)).isEqualTo(shared);
    assertThat(DockerEngine.sharesLoopback(user, false)).isTrue();
  }
}

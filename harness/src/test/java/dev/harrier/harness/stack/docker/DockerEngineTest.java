package dev.harrier.harness.stack.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void aHungOrMissingEngineIsGivenUpWithinTwoSeconds() throws IOException {
    try (ServerSocketChannel hung = listen("hung")) {
      long start = System.nanoTime();

      assertThat(DockerEngine.firstAnswering(List.of(host("hung"), host("missing"), "not a URL")))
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
              () -> DockerEngine.firstAnswering(List.of(host("missing"), host("engine"))));
      try (SocketChannel client = engine.accept()) {
        client.read(ByteBuffer.allocate(1024));
        client.write(UTF_8.encode("HTTP/1.0 200 OK\r\n\r\nOK"));
      }
      assertThat(found.join()).contains(host("engine"));
    }
  }
}

package dev.harrier.harness.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
  @TempDir Path folder;

  @Test
  void aTakenPortIsNamedAndCountsAsAProblem() throws IOException {
    try (Resources resources = new Resources()) {
      Servers servers = new Servers(resources);
      RedisServer redis =
          new RedisServer(
              new NativePlatform(StackRequest.of(folder), resources, servers, line -> {}), servers);
      InetSocketAddress address = redis.lend(resources).endpoint().address();
      redis.control().stop();
      assertThat(servers.problems()).isEmpty();

      try (ServerSocket squatter = new ServerSocket()) {
        squatter.bind(address);
        CompletableFuture.runAsync(() -> turnAway(squatter));
        assertThatThrownBy(redis.control()::start)
            .isInstanceOf(StackException.class)
            .hasMessageContaining("Address already in use");
      }

      assertThat(servers.problems()).singleElement().asString().startsWith("Redis failed to start");
    }
  }

  private static void turnAway(ServerSocket listener) {
    while (!listener.isClosed()) {
      try {
        listener.accept().close();
      } catch (IOException closed) {
        return;
      }
    }
  }
}

package dev.harrier.harness.stack.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.local.NativePlatform;
import dev.harrier.harness.stack.store.redis.RedisStore;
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
      RunningStore redis =
          RunningStore.start(
              new RedisStore(),
              new NativePlatform(StackRequest.of(folder), resources, servers, line -> {}),
              servers,
              resources);
      InetSocketAddress address = redis.lend("test", resources).endpoint().address();
      redis.server().stop();
      assertThat(servers.problems()).isEmpty();

      try (ServerSocket squatter = new ServerSocket()) {
        squatter.bind(address);
        CompletableFuture.runAsync(() -> turnAway(squatter));
        assertThatThrownBy(redis.server()::start)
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

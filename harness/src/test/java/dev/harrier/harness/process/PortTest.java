package dev.harrier.harness.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PortTest {
  @Test
  void reservedPortsAreDistinctAndFreeToListenOn() throws IOException {
    List<Port> ports = new ArrayList<>();
    try {
      // Unreserved picks would collide among this many almost every time.
      for (int i = 0; i < 600; i++) {
        ports.add(Port.reserve());
      }
      assertThat(ports)
          .map(Port::number)
          .doesNotHaveDuplicates()
          .allMatch(number -> number < 32_768);
      try (ServerSocket server = new ServerSocket()) {
        server.bind(ports.get(0).address());
        assertThat(server.getInetAddress().isLoopbackAddress()).isTrue();
      }
    } finally {
      ports.forEach(Port::close);
    }
  }
}

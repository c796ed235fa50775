package dev.harrier.examples;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.harrier.harness.process.Poll;
import dev.harrier.harness.process.Port;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.time.Duration;

/** An empty memcached on loopback, from the program on the PATH. */
final class Memcached implements AutoCloseable {
  private final Port port = Port.reserve();
  private final Process process =
      new ProcessBuilder("memcached", "-u", "nobody", "-l", "127.0.0.1", "-p", "" + port.number())
          .start();

  Memcached() throws IOException, InterruptedException {
    if (!Poll.until(this::answers, Duration.ofSeconds(10))) {
      close();
      throw new IOException("memcached did not start");
    }
  }

  int port() {
    return port.number();
  }

  /** One of the server's own counters. */
  long stat(String name) throws IOException {
    try (Socket socket = new Socket()) {
      socket.connect(port.address());
      socket.getOutputStream().write("stats\r\nquit\r\n".getBytes(US_ASCII));
      String prefix = "STAT " + name + " ";
      return new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII))
          .lines()
          .filter(line -> line.startsWith(prefix))
          .mapToLong(line -> Long.parseLong(line.substring(prefix.length())))
          .findAny()
          .orElseThrow();
    }
  }

  private boolean answers() {
    try {
      return stat("pid") == process.pid();
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    port.close();
  }
}

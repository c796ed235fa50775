package dev.harrier.harness.stack.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.StackException;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a Docker engine on this machine, quickly and without starting anything on it. */
public final class DockerEngine {
  private static final Duration LIMIT = Duration.ofMillis(1500);
  private static final Pattern LOCAL_TCP =
      Pattern.compile("tcp://(?:localhost|127\\.0\\.0\\.1):(\\d{1,4}|[1-5]\\d{4}|6[0-4]\\d{3})/?");

  private DockerEngine() {}

  /**
   * The places where Testcontainers looks: the one that is configured, or else the usual sockets.
   */
  public static List<String> candidates() {
    String home = System.getProperty("user.home");
    Properties configured = new Properties();
    try (InputStream in = Files.newInputStream(Path.of(home, ".testcontainers.properties"))) {
      configured.load(in);
    } catch (IOException none) {
      // Most machines have no such file.
    }
    for (String host :
        Arrays.asList(
            configured.getProperty("tc.host"),
            System.getenv("DOCKER_HOST"),
            configured.getProperty("docker.host"))) {
      if (host != null && !host.isBlank()) {
        return List.of(host);
      }
    }
    String runtime = System.getenv("XDG_RUNTIME_DIR");
    return Stream.of("/var/run", runtime, home + "/.docker/run", home + "/.docker/desktop")
        .filter(Objects::nonNull)
        .map(folder -> "unix://" + folder + "/docker.sock")
        .toList();
  }

  /** Inside a container, the engine's loopback is usually not this one. */
  public static boolean sharesLoopback() {
    return System.getenv("TESTCONTAINERS_HOST_OVERRIDE") != null
        || !Files.exists(Path.of("/.dockerenv"));
  }

  /** A remote engine is never asked: ports published on its loopback would be out of reach. */
  public static Optional<String> firstAnswering(List<String> hosts) {
    ExecutorService pings = Executors.newCachedThreadPool();
    try {
      return Optional.of(
          pings.invokeAny(
              hosts.stream().<Callable<String>>map(host -> () -> ping(host)).toList(),
              LIMIT.toMillis(),
              TimeUnit.MILLISECONDS));
    } catch (ExecutionException | TimeoutException none) {
      return Optional.empty();
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    } finally {
      pings.shutdownNow();
    }
  }

  private static String ping(String host) throws IOException {
    try (SocketChannel channel = SocketChannel.open(addressOf(host))) {
      channel.write(UTF_8.encode("GET /_ping HTTP/1.0\r\nHost: docker\r\n\r\n"));
      if (!new String(Channels.newInputStream(channel).readNBytes(12), UTF_8)
          .matches("HTTP/1\\.. 200")) {
        throw new IOException(host + " is not a working engine");
      }
      return host;
    }
  }

  private static SocketAddress addressOf(String host) throws IOException {
    if (host.startsWith("unix://")) {
      return UnixDomainSocketAddress.of(host.substring("unix://".length()));
    }
    Matcher local = LOCAL_TCP.matcher(host);
    if (!local.matches()) {
      throw new IOException(host + " is not on this machine");
    }
    return Port.loopback(Integer.parseInt(local.group(1)));
  }
}

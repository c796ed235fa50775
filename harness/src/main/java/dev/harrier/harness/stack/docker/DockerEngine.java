package dev.harrier.harness.stack.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.StackException;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a Docker engine on this machine, quickly and without starting anything on it. */
public final class DockerEngine {
  /**
   * A sleeping Docker Desktop takes the connection, and answers once awake. No engine costs no
   * wait.
   */
  private static final Duration WAKES_UP = Duration.ofSeconds(15);

  private static final Pattern LOCAL_TCP =
      Pattern.compile("tcp://(?:localhost|127\\.0\\.0\\.1):(\\d{1,4}|[1-5]\\d{4}|6[0-4]\\d{3})/?");

  private DockerEngine() {}

  /** The address of the engine that answers, if one does. Testcontainers can then use it. */
  public static Optional<String> find() {
    Optional<String> host = firstAnswering(EngineAddresses.ofThisUser().candidates(), WAKES_UP);
    host.ifPresent(FoundEngine::offer);
    return host;
  }

  /** Inside a container, the engine's loopback is usually not this one. */
  public static boolean sharesLoopback() {
    return sharesLoopback(EngineAddresses.ofThisUser(), Files.exists(Path.of("/.dockerenv")));
  }

  static boolean sharesLoopback(EngineAddresses user, boolean inContainer) {
    return !inContainer
        || user.hostOverride().filter(List.of("127.0.0.1", "localhost")::contains).isPresent();
  }

  /** A remote engine is never asked: ports published on its loopback would be out of reach. */
  static Optional<String> firstAnswering(List<String> hosts, Duration limit) {
    ExecutorService pings = Executors.newCachedThreadPool();
    try {
      return Optional.of(
          pings.invokeAny(
              hosts.stream().<Callable<String>>map(host -> () -> ping(host)).toList(),
              limit.toMillis(),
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

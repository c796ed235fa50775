package dev.harrier.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.harrier.consumer.internal.support.Require;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Serves {@code /live} and {@code /ready} over HTTP: 200 if every consumer is, and else 503. The
 * body gives each consumer's queue, state and problem.
 */
public final class HealthEndpoint implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("health"));
  private final List<QueueConsumer> consumers;

  private HealthEndpoint(HttpServer server, List<QueueConsumer> consumers) {
    this.server = server;
    this.consumers = consumers;
  }

  /** Listens on an address, which for a Kubernetes probe must be more than loopback. */
  public static HealthEndpoint start(InetSocketAddress address, QueueConsumer... consumers)
      throws IOException {
    Require.that(consumers.length > 0, "a health endpoint needs at least one consumer");
    HealthEndpoint endpoint = new HealthEndpoint(HttpServer.create(address, 0), List.of(consumers));
    endpoint.server.setExecutor(endpoint.threads);
    endpoint.server.createContext(
        "/live", exchange -> endpoint.answer(exchange, QueueConsumer::isLive));
    endpoint.server.createContext(
        "/ready", exchange -> endpoint.answer(exchange, QueueConsumer::isReady));
    // The server's thread inherits being a daemon, and so never keeps a drained process alive.
    CompletableFuture.runAsync(endpoint.server::start, endpoint.threads).join();
    return endpoint;
  }

  /** Where it listens. */
  public InetSocketAddress address() {
    return server.getAddress();
  }

  private void answer(HttpExchange exchange, Predicate<QueueConsumer> healthy) throws IOException {
    // One that has finished its drain must not get the process killed under those that have not.
    List<QueueConsumer> running =
        consumers.stream().filter(c -> c.state() != State.STOPPED).toList();
    int status = !running.isEmpty() && running.stream().allMatch(healthy) ? 200 : 503;
    byte[] body =
        consumers.stream()
            .map(
                c ->
                    c.queue()
                        + " "
                        + c.state()
                        + c.problem().map(why -> ": " + why).orElse("")
                        + "\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8);
    try (exchange) {
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      exchange.sendResponseHeaders(status, head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}

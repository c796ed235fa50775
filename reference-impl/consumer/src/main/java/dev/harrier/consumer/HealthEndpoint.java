package dev.harrier.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.harrier.consumer.internal.support.Require;
import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Serves {@code /live} and {@code /ready} over HTTP: 200 if every consumer and outbox is, and else
 * 503. The body gives the name, state and problem of each.
 */
public final class HealthEndpoint implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("health"));
  private final List<QueueConsumer> consumers;
  private final List<Outbox> outboxes;

  /** A consumer or an outbox, as it is now. */
  private record Part(
      String name, State state, boolean live, boolean ready, Optional<String> problem) {
    static Part of(QueueConsumer consumer) {
      return new Part(
          consumer.queue(),
          consumer.state(),
          consumer.isLive(),
          consumer.isReady(),
          consumer.problem());
    }

    static Part of(Outbox outbox) {
      boolean live = outbox.isLive();
      boolean ready = outbox.isReady();
      State running = ready ? State.ONLINE : State.RECOVERING;
      return new Part(
          "outbox " + outbox.name(), live ? running : State.STOPPED, live, ready, outbox.problem());
    }

    boolean stopped() {
      return state == State.STOPPED;
    }

    String line() {
      return name + " " + state + problem.map(why -> ": " + why).orElse("") + "\n";
    }
  }

  private HealthEndpoint(HttpServer server, List<QueueConsumer> consumers, List<Outbox> outboxes) {
    this.outboxes = outboxes;
    this.server = server;
    this.consumers = consumers;
  }

  /** Listens on an address, which for a Kubernetes probe must be more than loopback. */
  public static HealthEndpoint start(InetSocketAddress address, QueueConsumer... consumers)
      throws IOException {
    return start(address, List.of(), consumers);
  }

  /** As {@link #start(InetSocketAddress, QueueConsumer...)}, for outboxes too. */
  public static HealthEndpoint start(
      InetSocketAddress address, List<Outbox> outboxes, QueueConsumer... consumers)
      throws IOException {
    Require.that(
        consumers.length + outboxes.size() > 0,
        "a health endpoint needs at least one consumer or outbox");
    HealthEndpoint endpoint =
        new HealthEndpoint(
            HttpServer.create(address, 0), List.of(consumers), List.copyOf(outboxes));
    endpoint.server.setExecutor(endpoint.threads);
    endpoint.server.createContext("/live", exchange -> endpoint.answer(exchange, Part::live));
    endpoint.server.createContext("/ready", exchange -> endpoint.answer(exchange, Part::ready));
    // The server's thread inherits being a daemon, and so never keeps a drained process alive.
    CompletableFuture.runAsync(endpoint.server::start, endpoint.threads).join();
    return endpoint;
  }

  /** Where it listens. */
  public InetSocketAddress address() {
    return server.getAddress();
  }

  private void answer(HttpExchange exchange, Predicate<Part> healthy) throws IOException {
    List<Part> parts =
        Stream.concat(consumers.stream().map(Part::of), outboxes.stream().map(Part::of)).toList();
    // One that has finished its drain must not get the process killed under those that have not.
    List<Part> running = parts.stream().filter(part -> !part.stopped()).toList();
    int status = !running.isEmpty() && running.stream().allMatch(healthy) ? 200 : 503;
    byte[] body = parts.stream().map(Part::line).collect(Collectors.joining()).getBytes(UTF_8);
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

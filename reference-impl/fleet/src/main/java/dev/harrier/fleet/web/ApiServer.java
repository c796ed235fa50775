package dev.harrier.fleet.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.fleet.control.Arguments;
import dev.harrier.fleet.control.ErrorText;
import dev.harrier.fleet.control.Refusal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * An HTTP server that asks for a bearer token and refuses other sites' requests. It sets no cookie,
 * so a browser never sends the token by itself.
 */
public final class ApiServer implements AutoCloseable {
  private static final int LONGEST_BODY = 1 << 20;
  private static final int THREADS = 16;
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Cache-Control",
          "no-store");

  private final HttpServer http;
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final byte[] token;
  private final List<Route> routes;

  ApiServer(InetSocketAddress address, String token, List<Route> routes) throws IOException {
    Arguments.require(
        token.matches("[!-~]{16,}"),
        "The token must be at least 16 ASCII characters, with no space.");
    this.token = token.getBytes(UTF_8);
    this.routes = routes;
    // Without this limit, a client that never finishes its request keeps a thread for good.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
    http = HttpServer.create(address, 0);
    http.setExecutor(threads);
    http.createContext("/", this::handle);
    http.start();
  }

  public static String newToken() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    return Base64.getUrlEncoder().encodeToString(random);
  }

  /** Such as {@code http://127.0.0.1:8377}. */
  public String url() {
    String host = http.getAddress().getAddress().getHostAddress();
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + http.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = answer(exchange);
      byte[] body = reply.body().getBytes(UTF_8);
      HEADERS.forEach(exchange.getResponseHeaders()::set);
      exchange.getResponseHeaders().set("Content-Type", reply.type() + "; charset=utf-8");
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(reply.status(), head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    Route route = routes.stream().filter(each -> each.path().equals(path)).findAny().orElse(null);
    if (route == null) {
      return Reply.message(404, "There is nothing here.");
    }
    if (!route.method().equals(exchange.getRequestMethod())) {
      exchange.getResponseHeaders().set("Allow", route.method());
      return Reply.message(405, "Use " + route.method() + ".");
    }
    if (!route.open() && isCrossSite(exchange.getRequestHeaders())) {
      return Reply.message(403, "Requests from other sites are refused.");
    }
    if (!route.open() && !hasToken(exchange.getRequestHeaders())) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer");
      return Reply.message(401, "The token is missing or wrong.");
    }
    byte[] body = exchange.getRequestBody().readNBytes(LONGEST_BODY + 1);
    return body.length > LONGEST_BODY
        ? Reply.message(413, "The body is over 1 MiB.")
        : call(route, body);
  }

  private static Reply call(Route route, byte[] body) throws IOException {
    try {
      return route.endpoint().answer(Reply.JSON.readTree(body));
    } catch (JsonProcessingException e) {
      return Reply.message(400, "The body is not JSON.");
    } catch (IllegalArgumentException e) {
      return Reply.message(400, String.valueOf(e.getMessage()));
    } catch (Refusal e) {
      return Reply.json(
          409, Map.of("message", String.valueOf(e.getMessage()), "forcible", e.forcible()));
    } catch (UnavailableException e) {
      return Reply.message(503, ErrorText.describe(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Reply.message(503, "The server is stopping.");
    } catch (RuntimeException e) {
      return Reply.message(500, "The server could not answer: " + ErrorText.describe(e));
    }
  }

  /** Sec-Fetch-Site outranks Origin, since a proxy may have rewritten the Host header. */
  private static boolean isCrossSite(Headers headers) {
    String site = headers.getFirst("Sec-Fetch-Site");
    if (site != null) {
      return !site.equals("same-origin") && !site.equals("none");
    }
    String origin = headers.getFirst("Origin");
    return origin != null
        && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(headers.getFirst("Host"));
  }

  private boolean hasToken(Headers headers) {
    String[] given = requireNonNullElse(headers.getFirst("Authorization"), "").split(" +", 2);
    return given.length == 2
        && given[0].equalsIgnoreCase("Bearer")
        && MessageDigest.isEqual(token, given[1].getBytes(UTF_8));
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}

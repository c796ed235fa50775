package dev.harrier.harness.stack.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.StackException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A JSON API over HTTP, with a deadline on every call. */
public final class JsonApi implements Management {
  public static final ObjectMapper JSON = new ObjectMapper();

  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(5))
          .build();

  /** The server answered, and said no. */
  public static final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    private final int status;

    Refusal(int status) {
      super("HTTP " + status);
      this.status = status;
    }

    /** The HTTP status behind a failure, or 0 if there was no answer. */
    public static int statusOf(StackException failure) {
      return failure.getCause() instanceof Refusal refusal ? refusal.status : 0;
    }
  }

  private final String name;
  private final Supplier<String> base;
  private final Duration limit;
  private final Map<String, String> headers;

  private JsonApi(String name, Supplier<String> base, Duration limit, Map<String, String> headers) {
    this.name = name;
    this.base = base;
    this.limit = limit;
    this.headers = headers;
  }

  public static JsonApi management(Supplier<String> root, String user, String password) {
    String credentials =
        Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    return new JsonApi(
        "RabbitMQ's management API",
        () -> root.get() + "/api/",
        Duration.ofSeconds(30),
        Map.of("Authorization", "Basic " + credentials));
  }

  public static JsonApi toxiproxy(InetSocketAddress address) {
    return new JsonApi(
        "Toxiproxy",
        () -> "http://" + Endpoint.authority(address) + "/",
        Duration.ofSeconds(5),
        Map.of());
  }

  @Override
  public JsonNode get(String path, String... names) {
    String body = send("GET", null, path, names);
    try {
      return body.isEmpty() ? MissingNode.getInstance() : JSON.readTree(body);
    } catch (IOException e) {
      throw new StackException(
          name + " answered GET " + path + " with something other than JSON", e);
    }
  }

  @Override
  public void put(Object body, String path, String... names) {
    send("PUT", body, path, names);
  }

  @Override
  public void post(Object body, String path, String... names) {
    send("POST", body, path, names);
  }

  @Override
  public void delete(String path, String... names) {
    try {
      send("DELETE", null, path, names);
    } catch (StackException e) {
      if (Refusal.statusOf(e) != 404) {
        throw e;
      }
    }
  }

  /** Makes a call and returns the text of its answer. */
  public String send(String method, @Nullable Object body, String template, String... names) {
    String path = template;
    for (String segment : names) {
      path = path.replaceFirst("\\{}", URLEncoder.encode(segment, UTF_8).replace("+", "%20"));
    }
    var request =
        HttpRequest.newBuilder(URI.create(base.get() + path))
            .timeout(limit)
            .header("Content-Type", "application/json")
            .method(
                method,
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(new POJONode(body).toString()));
    headers.forEach(request::header);
    var call = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    try {
      HttpResponse<String> response = call.get(limit.toMillis(), TimeUnit.MILLISECONDS);
      if (response.statusCode() / 100 != 2) {
        throw new StackException(
            "%s refused %s %s with status %d: %s"
                .formatted(name, method, path, response.statusCode(), response.body().strip()),
            new Refusal(response.statusCode()));
      }
      return response.body();
    } catch (ExecutionException | TimeoutException e) {
      throw new StackException(
          "%s did not answer %s %s: %s"
              .formatted(name, method, path, Objects.requireNonNullElse(e.getCause(), e)),
          e);
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    } finally {
      call.cancel(true);
    }
  }
}

package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.harrier.harness.process.Port;
import dev.harrier.harness.subject.EffectSpec;
import dev.harrier.harness.subject.Regex;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An endpoint on loopback that stands in for the API that the subject calls. */
final class HttpEffects implements EffectSource {
  private static final int MAX_BODY_BYTES = 16 << 20;
  private static final int BACKLOG = 1_024;
  private static final Set<String> READING_METHODS = Set.of("GET", "HEAD", "OPTIONS");

  static {
    // Without it, each answer on a kept connection waits 40 ms for a delayed TCP ack.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
  }

  private final EffectSpec.Http spec;
  private final Picker picker;
  private final Spool spool;
  private final HttpServer server;
  // A frozen instance holds a thread for each of its calls, and must not hold up the others.
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<UUID> keyDigests = ConcurrentHashMap.newKeySet();

  HttpEffects(EffectSpec.Http spec, Path scratch) throws IOException {
    this.spec = spec;
    picker = new Picker(spec.id());
    spool = new Spool(scratch);
    server = HttpServer.create(Port.loopback(0), BACKLOG);
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  @Override
  public Map<String, String> placeholders() {
    return Map.of("effects.url", "http://127.0.0.1:" + server.getAddress().getPort());
  }

  /** A call counts once all of it has come, whether or not the caller lives to read the answer. */
  private void answer(HttpExchange call) throws IOException {
    try (call) {
      byte[] body = call.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
      try {
        record(call, body);
      } catch (UnreadableEffects e) {
        spool.fail(e);
      }
      byte[] reply =
          call.getRequestMethod().equals("HEAD") ? new byte[0] : spec.reply().getBytes(UTF_8);
      call.getResponseHeaders().set("Content-Type", "application/json");
      call.sendResponseHeaders(200, reply.length == 0 ? -1 : reply.length);
      call.getResponseBody().write(reply);
    }
  }

  private void record(HttpExchange call, byte[] body) throws UnreadableEffects {
    String target = call.getRequestURI().toString();
    String where = call.getRequestMethod() + " " + target;
    if (READING_METHODS.contains(call.getRequestMethod())) {
      return;
    }
    Regex path = spec.path();
    List<String> inPath = path == null ? List.of() : Picker.picksIn(target, path, where);
    if (path != null && inPath.isEmpty()) {
      return;
    }
    if (body.length > MAX_BODY_BYTES) {
      throw new UnreadableEffects("the body of " + where + " is over the limit of 16MiB.");
    }
    String text;
    if (spec.header() != null) {
      text = call.getRequestHeaders().getFirst(spec.header());
    } else {
      text =
          path != null && path.hasGroup() && spec.id().isWholeText()
              ? inPath.get(0)
              : new String(body, UTF_8);
    }
    String id = picker.idIn(text, where);
    String key =
        spec.idempotencyKey() == null
            ? null
            : call.getRequestHeaders().getFirst(spec.idempotencyKey());
    if (key == null
        || key.isBlank()
        || keyDigests.add(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)))) {
      spool.add(id, where + " at " + Instant.now());
    }
  }

  @Override
  public long progress() {
    return spool.count();
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    spool.read(sink);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    spool.close();
  }
}

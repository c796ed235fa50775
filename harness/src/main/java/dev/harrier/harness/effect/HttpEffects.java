package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.process.Port;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An endpoint on loopback that stands in for the API that the subject calls. */
final class HttpEffects implements EffectSource, HttpEndpoint.Listener {
  /**
   * One call to {@code ${effects.url}} for each effect.
   *
   * @param path a pattern for the paths that count, whose group, if any, is the id
   * @param header a header that holds the id
   * @param idempotencyKey a header; calls that share its value count once
   * @param reply the JSON body of every answer
   */
  @Named("http")
  record Spec(
      @Nullable Regex path,
      @Nullable String header,
      @Nullable String idempotencyKey,
      @Default("'{}'") String reply,
      @Inline IdLocation id)
      implements EffectSpec {
    @Override
    public EffectSource open(Context context) throws IOException {
      return new HttpEffects(this, context.scratch(), context.fields());
    }

    @Override
    public Optional<String> hidesValue(String field) {
      return path != null && path.hasGroup(field)
          ? (id.isWholeText() && header == null ? path.hidesValue(field) : Optional.empty())
          : (idIsInBody() ? id.hidesValue(field) : Optional.empty());
    }

    private boolean idIsInBody() {
      return header == null && !(path != null && path.hasGroup() && id.isWholeText());
    }

    @Override
    public List<String> placeholders() {
      return List.of("effects.url");
    }
  }

  private static final Set<String> READING_METHODS = Set.of("GET", "HEAD", "OPTIONS");

  private final Spec spec;
  private final IdExtractor extractor;
  private final Spool spool;
  private final HttpEndpoint server;
  private final Set<UUID> keyDigests = ConcurrentHashMap.newKeySet();

  HttpEffects(Spec spec, Path scratch, List<String> fields) throws IOException {
    this.spec = spec;
    extractor = new IdExtractor(spec.id(), fields);
    spool = new Spool(scratch);
    server = new HttpEndpoint(spec.reply(), this);
  }

  @Override
  public Optional<HttpServer> httpServer() {
    return Optional.of(new HttpServer(Port.loopback(server.port()), "effects.url"));
  }

  @Override
  public Map<String, String> placeholders() {
    HttpServer direct = httpServer().orElseThrow();
    return direct.placeholders(direct.address());
  }

  @Override
  public void call(HttpRequest call, @Nullable ByteBuf body) {
    try {
      record(call, body);
    } catch (UnreadableEffects e) {
      spool.fail(e);
    }
  }

  @Override
  public void unreadable(Throwable cause) {
    spool.fail(
        new UnreadableEffects(
            "a call is not plain HTTP/1.1: "
                + IdExtractor.shorten(String.valueOf(cause.getMessage()))));
  }

  private void record(HttpRequest call, @Nullable ByteBuf body) throws UnreadableEffects {
    String target = call.uri();
    String where = call.method() + " " + target;
    if (READING_METHODS.contains(call.method().name())) {
      return;
    }
    Regex path = spec.path();
    List<Regex.Match> inPath = path == null ? List.of() : extractor.matchesIn(target, path, where);
    if (path != null && inPath.isEmpty()) {
      return;
    }
    if (body == null) {
      throw new UnreadableEffects("the body of " + where + " is over the limit of 16MiB.");
    }
    String text;
    if (spec.header() != null) {
      text = call.headers().get(spec.header());
    } else {
      text = spec.idIsInBody() ? body.toString(UTF_8) : inPath.get(0).pick();
    }
    String id = extractor.idIn(text, where);
    String key = spec.idempotencyKey() == null ? null : call.headers().get(spec.idempotencyKey());
    if (key == null
        || key.isBlank()
        || keyDigests.add(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)))) {
      Map<String, String> values =
          spec.idIsInBody()
              ? extractor.valuesIn(text, where)
              : extractor.jsonValuesIn(body.toString(UTF_8));
      inPath.forEach(match -> values.putAll(match.groups()));
      spool.add(id, where + " at " + Instant.now(), values);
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

  /** One thread takes the calls, and records each before it answers. */
  @Override
  public Optional<String> hidesOrder() {
    return Optional.empty();
  }

  @Override
  public void close() {
    server.close();
    spool.close();
  }
}

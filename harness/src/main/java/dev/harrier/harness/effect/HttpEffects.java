package dev.harrier.harness.effect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.subject.EffectSpec;
import dev.harrier.harness.subject.Regex;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http.HttpRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An endpoint on loopback that stands in for the API that the subject calls. */
final class HttpEffects implements EffectSource, HttpEndpoint.Listener {
  private static final Set<String> READING_METHODS = Set.of("GET", "HEAD", "OPTIONS");

  private final EffectSpec.Http spec;
  private final Picker picker;
  private final Spool spool;
  private final HttpEndpoint server;
  private final Set<UUID> keyDigests = ConcurrentHashMap.newKeySet();

  HttpEffects(EffectSpec.Http spec, Path scratch) throws IOException {
    this.spec = spec;
    picker = new Picker(spec.id());
    spool = new Spool(scratch);
    server = new HttpEndpoint(spec.reply(), this);
  }

  @Override
  public Map<String, String> placeholders() {
    return Map.of("effects.url", "http://127.0.0.1:" + server.port());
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
            "a call is not plain HTTP/1.1: " + Picker.shorten(String.valueOf(cause.getMessage()))));
  }

  private void record(HttpRequest call, @Nullable ByteBuf body) throws UnreadableEffects {
    String target = call.uri();
    String where = call.method() + " " + target;
    if (READING_METHODS.contains(call.method().name())) {
      return;
    }
    Regex path = spec.path();
    List<String> inPath = path == null ? List.of() : Picker.picksIn(target, path, where);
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
      text =
          path != null && path.hasGroup() && spec.id().isWholeText()
              ? inPath.get(0)
              : body.toString(UTF_8);
    }
    String id = picker.idIn(text, where);
    String key = spec.idempotencyKey() == null ? null : call.headers().get(spec.idempotencyKey());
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
    server.close();
    spool.close();
  }
}

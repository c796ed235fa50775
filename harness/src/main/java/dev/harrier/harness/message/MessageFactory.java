package dev.harrier.harness.message;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.subject.MessageSpec;
import dev.harrier.harness.subject.Template;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the messages of one kind. */
final class MessageFactory {
  private static final int PERSISTENT = 2;

  private final MessageSpec spec;
  private final MessageKind kind;
  private final Template body;
  private final Map<String, Object> headers;
  private final String contentType;
  private final Charset charset;
  private final long paddingSlots;
  private final boolean padsWithSpaces;

  MessageFactory(MessageSpec spec, MessageKind kind) {
    this.spec = spec;
    this.kind = kind;
    this.charset = spec.charset();
    this.body = spec.bodyOf(kind);
    this.headers = spec.headersOf(kind);
    this.contentType = spec.contentTypeOrDefault();
    this.paddingSlots = body.slots().stream().filter(slot -> slot.name().equals("padding")).count();
    // Every JSON parser skips trailing spaces, while a strict one refuses an extra field.
    this.padsWithSpaces = spec.isJson();
  }

  Message build(int index, String id, int sizeBytes) {
    Function<String, @Nullable String> values =
        name ->
            switch (name) {
              case "id" -> id;
              case "kind" -> kind.text();
              case "index" -> String.valueOf(index);
              case "time" -> Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
              default -> "";
            };
    var properties =
        new AMQP.BasicProperties.Builder()
            .deliveryMode(PERSISTENT)
            .contentType(contentType)
            .messageId(render(spec.messageId(), values))
            .correlationId(render(spec.correlationId(), values))
            .type(render(spec.type(), values));
    if (!headers.isEmpty()) {
      Map<String, Object> filled = new HashMap<>(headers);
      filled.replaceAll(
          (name, value) -> value instanceof Template text ? text.render(values) : value);
      properties.headers(filled);
    }
    return new Message(properties.build(), body(values, sizeBytes));
  }

  private byte[] body(Function<String, @Nullable String> values, int sizeBytes) {
    byte[] bare = body.render(values).getBytes(charset);
    if (bare.length < sizeBytes && paddingSlots > 0) {
      return padded(values, bare.length, (int) ((sizeBytes - bare.length) / paddingSlots));
    }
    if (bare.length < sizeBytes && padsWithSpaces) {
      byte[] padded = Arrays.copyOf(bare, sizeBytes);
      Arrays.fill(padded, bare.length, sizeBytes, (byte) ' ');
      return padded;
    }
    return bare;
  }

  /** Fills one array, since a body may be a quarter of the heap and text would take four copies. */
  private byte[] padded(Function<String, @Nullable String> values, int bareBytes, int gapBytes) {
    byte[] padded = new byte[(int) (bareBytes + gapBytes * paddingSlots)];
    Arrays.fill(padded, (byte) 'x');
    int at = 0;
    for (String text : body.renderAround("padding", values)) {
      byte[] part = text.getBytes(charset);
      System.arraycopy(part, 0, padded, at, part.length);
      at += part.length + gapBytes;
    }
    return padded;
  }

  private static @Nullable String render(
      @Nullable Template template, Function<String, @Nullable String> values) {
    return template == null ? null : template.render(values);
  }
}

package dev.harrier.harness.message;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.subject.Template;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the messages of one kind. */
final class MessageFactory {
  private static final int PERSISTENT = 2;

  private final MessageTemplate template;
  private final MessageKind kind;
  private final MessageFields fields;
  private final Template body;
  private final Charset charset;
  private final long paddingSlots;

  MessageFactory(MessageTemplate template, MessageKind kind, MessageFields fields) {
    this.fields = fields;
    this.template = template;
    this.kind = kind;
    this.charset = template.charset();
    this.body = template.body();
    this.paddingSlots = body.slots().stream().filter(slot -> slot.name().equals("padding")).count();
  }

  Message build(int index, String id, int sizeBytes) {
    Instant now = Instant.now();
    Function<String, @Nullable String> values =
        name ->
            switch (name) {
              case "id" -> id;
              case "kind" -> kind.text();

              case "time" -> now.truncatedTo(ChronoUnit.SECONDS).toString();
              case "padding" -> "";
              default ->
                  template.fresh().containsKey(name)
                      ? template.fresh().get(name).draw(index, id, now)
                      : fields.valueOf(name, index);
            };
    var properties = new AMQP.BasicProperties.Builder();
    template
        .properties()
        .forEach(
            (property, value) -> property.set(properties, requireNonNull(fill(value, values))));
    return new Message(properties.deliveryMode(PERSISTENT).build(), body(values, sizeBytes));
  }

  private static @Nullable Object fill(
      @Nullable Object value, Function<String, @Nullable String> values) {
    if (value instanceof Template text) {
      return text.render(values);
    }
    if (value instanceof MessageTemplate.Typed typed) {
      return typed.parser().apply(typed.text().render(values));
    }
    if (value instanceof Map<?, ?> table) {
      Map<Object, @Nullable Object> filled = new LinkedHashMap<>();
      table.forEach((name, item) -> filled.put(name, fill(item, values)));
      return filled;
    }
    if (value instanceof List<?> array) {
      List<@Nullable Object> filled = new ArrayList<>();
      array.forEach(item -> filled.add(fill(item, values)));
      return filled;
    }
    return value;
  }

  private byte[] body(Function<String, @Nullable String> values, int sizeBytes) {
    byte[] bare = body.render(values).getBytes(charset);
    if (bare.length < sizeBytes && paddingSlots > 0) {
      return padded(values, bare.length, (int) ((sizeBytes - bare.length) / paddingSlots));
    }
    // Every JSON parser skips trailing spaces, while a strict one refuses an extra field.
    if (bare.length < sizeBytes && template.padsWithSpaces()) {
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
}

package dev.harrier.harness.message;

import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.subject.MessageSpec;
import dev.harrier.harness.subject.Template;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What all messages of one kind share, whether the subject file spells it out or a sample shows it.
 *
 * @param properties each value is a {@link Template}, a {@link Typed}, a map or list of values, or
 *     a constant
 * @param fresh the placeholders beyond those that a subject file may use
 */
public record MessageTemplate(
    Map<Property, Object> properties,
    Template body,
    Charset charset,
    boolean padsWithSpaces,
    Map<String, FreshValue> fresh) {

  /** A value that is filled in as text, and sent as another AMQP type. */
  public record Typed(Template text, Function<String, Object> parser) {}

  /** A part of a message that is drawn anew for each one, such as a task's UUID. */
  @FunctionalInterface
  public interface FreshValue {
    /** Gives the same text for the same arguments, so that copies of a message agree. */
    String draw(int index, String id, Instant now);
  }

  /** The templates that a subject file spells out. */
  public static Map<MessageKind, MessageTemplate> allOf(MessageSpec spec) {
    if (spec.sample() != null) {
      throw new IllegalArgumentException("these messages are known only once they are sampled");
    }
    Map<MessageKind, MessageTemplate> all = new EnumMap<>(MessageKind.class);
    for (MessageKind kind : MessageKind.values()) {
      if (spec.isOffered(kind)) {
        all.put(kind, of(spec, kind));
      }
    }
    return all;
  }

  private static MessageTemplate of(MessageSpec spec, MessageKind kind) {
    Map<Property, Object> properties = new EnumMap<>(Property.class);
    BiConsumer<Property, @Nullable Object> ifGiven =
        (property, value) -> {
          if (value != null) {
            properties.put(property, value);
          }
        };
    Map<String, Object> headers = spec.headersOf(kind);
    ifGiven.accept(Property.MESSAGE_ID, spec.messageId());
    ifGiven.accept(Property.CORRELATION_ID, spec.correlationId());
    ifGiven.accept(Property.TYPE, spec.type());
    ifGiven.accept(Property.REPLY_TO, spec.replyTo());
    ifGiven.accept(Property.CONTENT_TYPE, spec.contentTypeOrDefault());
    ifGiven.accept(Property.CONTENT_ENCODING, spec.contentEncoding());
    ifGiven.accept(Property.PRIORITY, spec.priority());
    ifGiven.accept(Property.HEADERS, headers.isEmpty() ? null : headers);
    return new MessageTemplate(
        properties, spec.bodyOf(kind), spec.charsetOf(kind), spec.isJson(), Map.of());
  }
}

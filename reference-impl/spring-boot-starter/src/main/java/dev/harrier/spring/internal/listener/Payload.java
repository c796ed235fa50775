package dev.harrier.spring.internal.listener;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.spring.internal.json.Json;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.function.Function;
import java.util.function.Supplier;

/** Converts a body to a parameter's type. A retry would fail the same way, so a failure parks. */
final class Payload {
  private Payload() {}

  static Function<Message, Object> reader(Type type, Supplier<Json> mapper) {
    if (type.equals(byte[].class)) {
      return Message::body;
    }
    if (type.equals(String.class)) {
      return Message::text;
    }
    Json json = mapper.get();
    return message -> read(json, message, type);
  }

  private static Object read(Json json, Message message, Type type) {
    String problem = "the body is not JSON for " + type.getTypeName();
    Object value;
    try {
      value = json.read(message.body(), type);
    } catch (IOException | RuntimeException e) {
      throw new DoNotRetryException(problem + ": " + e.getMessage(), e);
    }
    if (value == null) {
      throw new DoNotRetryException(problem + ": it is null");
    }
    return value;
  }
}

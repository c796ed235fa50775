package dev.harrier.consumer.internal.work;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.Message;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives deliveries their ids. */
final class MessageIds {
  /** Fits an index entry, with room for the group. */
  private static final int LONGEST = 600;

  private MessageIds() {}

  /** Applies the key function once only, since its result may be built from the id. */
  static Delivery keyed(Delivery delivery, @Nullable Function<Message, @Nullable String> key) {
    return key == null || delivery.keyed()
        ? delivery
        : delivery.withId(requireNonNullElse(key.apply(delivery.message()), ""));
  }

  static @Nullable String problem(String id) {
    if (id.isBlank()) {
      return "the message has no id, so a duplicate could not be told from it";
    }
    if (id.length() > LONGEST) {
      return "the message's id is longer than " + LONGEST + " characters";
    }
    // Decoding turns different binary ids into one text, and encoding does the same to halves of
    // surrogate pairs. The second message would be skipped.
    for (int at = 0; at < id.length(); ) {
      int point = id.codePointAt(at);
      if (point == 0xFFFD || Character.getType(point) == Character.SURROGATE) {
        return "the message's id is not UTF-8 text";
      }
      at += Character.charCount(point);
    }
    return null;
  }
}

package dev.harrier.harness.message;

import java.math.BigDecimal;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The fields that differ from message to message. Each follows from the seed and the message's
 * index, so it can be worked out again when the effects are read.
 */
public final class MessageFields {
  /** A prime, so that steps of this size visit every value of a range before any comes again. */
  private static final long STRIDE = 2_654_435_761L;

  /** Two messages in a row share a key, so that even a light load has some in flight together. */
  private static final int KEY_RUN = 2;

  private static final int AMOUNTS = 99_900;
  private static final int NUMBERS = 1_000_000;
  private static final int WORD_LETTERS = 6;
  private static final int WORDS = 308_915_776; // 26 to the power of WORD_LETTERS

  private final long seed;
  private final int keys;

  /** {@code keys} is 0 for a subject that promises no order. */
  MessageFields(long seed, int keys) {
    this.seed = new SplittableRandom(seed).nextLong() >>> 2;
    this.keys = keys;
  }

  /** Drawn at random, so that no period of the load or of the service can keep a key to itself. */
  public OptionalInt keyOf(int index) {
    return keys == 0
        ? OptionalInt.empty()
        : OptionalInt.of(new SplittableRandom(seed + index / KEY_RUN).nextInt(keys));
  }

  /** Null for a name that is none of these fields. */
  public @Nullable String valueOf(String name, int index) {
    return switch (name) {
      case "index" -> String.valueOf(index);
      case "key" -> String.valueOf(keyOf(index).orElseThrow());
      case "amount" -> BigDecimal.valueOf(100 + draw(index, AMOUNTS), 2).toPlainString();
      case "number" -> String.valueOf(1 + draw(index, NUMBERS));
      case "word" -> word(draw(index, WORDS));
      default -> null;
    };
  }

  private long draw(int index, int range) {
    return (seed + index * STRIDE) % range;
  }

  private static String word(long number) {
    StringBuilder word = new StringBuilder();
    for (long rest = number; word.length() < WORD_LETTERS; rest /= 26) {
      word.append((char) ('a' + rest % 26));
    }
    return word.toString();
  }
}

package dev.harrier.harness.effect;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the effects of a read, oldest first if the source shows order. One id may come any number
 * of times.
 */
@FunctionalInterface
public interface EffectSink {
  /**
   * Takes one record.
   *
   * @param count how many effects it stands for, at least 1
   * @param detail where or when it was seen, in at most about 200 characters
   */
  void accept(String id, int count, @Nullable String detail);

  /**
   * Takes one record with its values.
   *
   * @param values the text of each of the {@link EffectSpec.Context#fields} that the record has
   */
  default void accept(String id, int count, @Nullable String detail, Map<String, String> values) {
    accept(id, count, detail);
  }
}

package dev.harrier.harness.effect;

import org.jspecify.annotations.Nullable;

/** Takes the effects of a final read. One id may come any number of times. */
@FunctionalInterface
public interface EffectSink {
  /**
   * Takes one record.
   *
   * @param count how many effects it stands for, at least 1
   * @param detail where or when it was seen, in at most about 200 characters
   */
  void accept(String id, int count, @Nullable String detail);
}

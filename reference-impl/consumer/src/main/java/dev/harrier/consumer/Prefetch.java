package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;

/** How many unacknowledged messages a consumer may hold. Never unlimited. */
public record Prefetch(int min, int max) {
  /** Rejects limits outside 1 to 65,535. */
  public Prefetch {
    Require.between("prefetch", min, 1, 65_535);
    Require.between("the highest prefetch", max, min, 65_535);
  }

  /** Always this many. */
  public static Prefetch fixed(int count) {
    return new Prefetch(count, count);
  }

  /** Twice the queue's depth over its consumers, from 1 to 100. */
  public static Prefetch adaptive() {
    return adaptive(1, 100);
  }

  /** Twice the queue's depth over its consumers, within these limits. */
  public static Prefetch adaptive(int min, int max) {
    return new Prefetch(min, max);
  }
}

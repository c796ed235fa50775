package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;

/**
 * How many unacknowledged messages a consumer may hold. Never unlimited. It holds fewer when that
 * many would not fit its memory or the broker's consumer timeout, and one at a time when they keep
 * coming back unsettled. An {@linkplain ConsumerBuilder#orderBy ordered} consumer's never changes.
 *
 * @param byPace whether it moves between the limits by the handler's pace, or by the queue's depth
 */
public record Prefetch(int min, int max, boolean byPace) {
  /** Rejects limits outside 1 to 65,535. */
  public Prefetch {
    Require.between("prefetch", min, 1, 65_535);
    Require.between("the highest prefetch", max, min, 65_535);
  }

  /**
   * 100, and 1,000 or 4,000 once there is a backlog of messages so quick and small that it is
   * harmless.
   */
  public static Prefetch automatic() {
    return new Prefetch(100, 4000, true);
  }

  /** This many, whatever the backlog and the pace. */
  public static Prefetch fixed(int count) {
    return adaptive(count, count);
  }

  /** Twice the queue's depth over its consumers, from 1 to 100. */
  public static Prefetch adaptive() {
    return adaptive(1, 100);
  }

  /** Twice the queue's depth over its consumers, within these limits. */
  public static Prefetch adaptive(int min, int max) {
    return new Prefetch(min, max, false);
  }
}

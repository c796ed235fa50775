package dev.harrier.harness.codec;

import java.util.Deque;

/** Bounds a codec's queue of what the server has yet to answer. */
public final class Unanswered {
  private static final int MOST = 100_000;

  private Unanswered() {}

  /** Adds to the end of the queue, or throws if the server has evidently stopped answering. */
  public static <T> void add(Deque<T> queue, T sent) {
    if (queue.size() >= MOST) {
      throw new IllegalStateException("more than " + MOST + " requests have no reply");
    }
    queue.addLast(sent);
  }
}

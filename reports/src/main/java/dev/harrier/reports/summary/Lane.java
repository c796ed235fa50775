package dev.harrier.reports.summary;

import java.util.List;

/** What one instance of the subject was doing over time. Spans are in order and do not overlap. */
public record Lane(String instance, List<Span> spans) {
  /** A stretch of time in one state. */
  public record Span(State state, long startMillis, long endMillis) {}

  /** An instance's state, as seen from outside it. */
  public enum State implements Spelling {
    /** Running, with no connection. */
    STARTING,
    CONNECTED,
    SUBSCRIBED,
    /** A fault has broken its connection. */
    CUT_OFF,
    PAUSED,
    DRAINING,
    DEAD
  }
}

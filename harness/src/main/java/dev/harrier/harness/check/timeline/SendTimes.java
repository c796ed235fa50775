package dev.harrier.harness.check.timeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** When each message was due, in four bytes an id. */
public final class SendTimes {
  private static final int PAGE_BITS = 14;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;
  private static final int FAR = Integer.MIN_VALUE;

  /** Each page's times count from the first that it was given. */
  private final List<int[]> pages = new ArrayList<>();

  private final List<Long> origins = new ArrayList<>();

  /** Times over 35 minutes from their origin, which only a slow load has. */
  private final Map<Integer, Long> far = new HashMap<>();

  public void put(int id, long scheduledMicros) {
    int page = id >> PAGE_BITS;
    while (pages.size() <= page) {
      pages.add(new int[IN_PAGE + 1]);
      origins.add(scheduledMicros);
    }
    long offset = scheduledMicros - origins.get(page);
    boolean near = Math.abs(offset) <= Integer.MAX_VALUE;
    pages.get(page)[id & IN_PAGE] = near ? (int) offset : FAR;
    if (!near) {
      far.put(id, scheduledMicros);
    }
  }

  public long microsSince(int id, long at) {
    int page = id >> PAGE_BITS;
    int offset = pages.get(page)[id & IN_PAGE];
    long due = offset == FAR ? Objects.requireNonNull(far.get(id)) : origins.get(page) + offset;
    return Math.max(0, at - due);
  }
}

package dev.harrier.harness.check;

import java.util.ArrayList;
import java.util.List;

/** When each message was due, in four bytes an id: exact for any latency under 71 minutes. */
final class Schedule {
  private static final int PAGE_BITS = 14;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final List<int[]> pages = new ArrayList<>();

  void put(int id, long scheduledMicros) {
    while (pages.size() <= id >> PAGE_BITS) {
      pages.add(new int[IN_PAGE + 1]);
    }
    pages.get(id >> PAGE_BITS)[id & IN_PAGE] = (int) scheduledMicros;
  }

  long microsSince(int id, long at) {
    return Integer.toUnsignedLong((int) at - pages.get(id >> PAGE_BITS)[id & IN_PAGE]);
  }
}

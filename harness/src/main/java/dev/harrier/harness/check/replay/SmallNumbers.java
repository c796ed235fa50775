package dev.harrier.harness.check.replay;

import java.util.Arrays;

/** A number from 0 to {@link #MAX} for each id. A page of zeros takes no memory. */
final class SmallNumbers {
  static final int MAX = Character.MAX_VALUE;

  private static final int PAGE_BITS = 14;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private char[][] pages = new char[0][];

  int get(int id) {
    int page = id >> PAGE_BITS;
    return page >= pages.length || pages[page] == null ? 0 : pages[page][id & IN_PAGE];
  }

  /** A larger number is stored as {@link #MAX}. */
  void set(int id, long number) {
    if (number == get(id)) {
      return;
    }
    int page = id >> PAGE_BITS;
    if (page >= pages.length) {
      pages = Arrays.copyOf(pages, 2 * page + 1);
    }
    if (pages[page] == null) {
      pages[page] = new char[IN_PAGE + 1];
    }
    pages[page][id & IN_PAGE] = (char) Math.min(number, MAX);
  }
}

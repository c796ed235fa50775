package dev.harrier.harness.check;

/** A number from 0 to 255 for each id. Paged, so that growth never copies or doubles it. */
final class ByteColumn {
  static final int MAX = 255;
  private static final int PAGE_BITS = 16;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final byte[][] pages = new byte[1 << (31 - PAGE_BITS)][];

  int get(int id) {
    byte[] page = pages[id >> PAGE_BITS];
    return page == null ? 0 : page[id & IN_PAGE] & 0xFF;
  }

  void set(int id, int value) {
    byte[] page = pages[id >> PAGE_BITS];
    if (page == null) {
      page = new byte[IN_PAGE + 1];
      pages[id >> PAGE_BITS] = page;
    }
    page[id & IN_PAGE] = (byte) value;
  }

  /** Adds within the column's range, and returns the result. */
  int add(int id, long amount) {
    int sum = (int) Math.max(0, Math.min(MAX, get(id) + amount));
    set(id, sum);
    return sum;
  }
}

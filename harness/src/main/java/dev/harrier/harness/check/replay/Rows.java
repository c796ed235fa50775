package dev.harrier.harness.check.replay;

/**
 * Eight numbers from 0 to 255 for each id, packed in one {@code long} so that a ledger entry costs
 * one look-up. Paged, so that growth never copies or doubles it.
 */
public final class Rows {
  static final int MAX = 255;
  private static final int PAGE_BITS = 14;
  private static final int IN_PAGE = (1 << PAGE_BITS) - 1;

  private final long[][] pages = new long[1 << (31 - PAGE_BITS)][];

  public long get(int id) {
    long[] page = pages[id >> PAGE_BITS];
    return page == null ? 0 : page[id & IN_PAGE];
  }

  public void set(int id, long row) {
    long[] page = pages[id >> PAGE_BITS];
    if (page == null) {
      page = new long[IN_PAGE + 1];
      pages[id >> PAGE_BITS] = page;
    }
    page[id & IN_PAGE] = row;
  }

  public static int cell(long row, int column) {
    return (int) (row >>> (Byte.SIZE * column)) & MAX;
  }

  /** The row with an amount added to one cell, within the cell's range. */
  public static long plus(long row, int column, long amount) {
    int old = cell(row, column);
    return row + (Math.max(-old, Math.min(MAX - old, amount)) << (Byte.SIZE * column));
  }
}

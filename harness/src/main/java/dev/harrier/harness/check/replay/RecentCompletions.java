package dev.harrier.harness.check.replay;

/**
 * The last messages to be completed. A fault lists the messages that its target holds a moment
 * before that list reaches the ledger, and some of them may be completed in between.
 */
final class RecentCompletions {
  private static final int KEPT = 1 << 16;

  private final int[] ids = new int[KEPT];
  private final long[] micros = new long[KEPT];
  private final int[] services = new int[KEPT];
  private long count;

  void add(long at, int id, int service) {
    int slot = (int) (count++ % KEPT);
    ids[slot] = id;
    services[slot] = service;
    micros[slot] = at;
  }

  /** Tells the holding of each completion since its clock started, oldest first. */
  void replay(FaultRecord.Holding holding) {
    for (long i = Math.max(0, count - KEPT); i < count; i++) {
      int slot = (int) (i % KEPT);
      if (micros[slot] >= holding.sinceMicros) {
        holding.complete(micros[slot], ids[slot], services[slot]);
      }
    }
  }
}

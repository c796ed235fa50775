package dev.harrier.harness.run;

import dev.harrier.harness.wire.MessageProgress;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Learns how far a subject's effects trail its acks, and from that how long a missing effect may
 * still come. It reads no clock and does no I/O.
 */
final class EffectLag {
  /** For a subject that has shown no sign of working behind its acks. */
  static final Duration PLAIN = Duration.ofSeconds(6);

  /** Enough for a poller or a batch that runs every 30 s. */
  static final Duration POLLER = Duration.ofSeconds(35);

  /** A shorter lag comes from a handler that acks first, not from work that is deferred. */
  private static final long DEFERRED_MICROS = 500_000;

  private static final int MOST_WATCHED = 1_000;

  /** When a message was first and last seen to be acknowledged and without an effect. */
  private record Overdue(long firstMicros, long lastMicros, boolean stored) {}

  private final Map<Integer, Overdue> overdue = new HashMap<>();
  private boolean deferred;
  private int ackedEarly = -1;

  /** The acks must have been taken before the effects were read. */
  void observe(long nowMicros, MessageProgress.Snapshot acks, BitSet applied) {
    for (var watched = overdue.entrySet().iterator(); watched.hasNext(); ) {
      Map.Entry<Integer, Overdue> each = watched.next();
      // An ack that is followed by another delivery only handed the message on for a retry.
      if (acks.redelivered().get(each.getKey())) {
        watched.remove();
      } else if (applied.get(each.getKey())) {
        Overdue late = each.getValue();
        deferred |= late.lastMicros() - late.firstMicros() >= DEFERRED_MICROS;
        ackedEarly = late.stored() ? ackedEarly : each.getKey();
        watched.remove();
      } else {
        Overdue late = each.getValue();
        each.setValue(new Overdue(late.firstMicros(), nowMicros, late.stored()));
      }
    }
    acks.acked().stream()
        .filter(id -> !applied.get(id) && !acks.redelivered().get(id) && !overdue.containsKey(id))
        .limit(MOST_WATCHED - (long) overdue.size())
        .forEach(id -> overdue.put(id, new Overdue(nowMicros, nowMicros, acks.stored().get(id))));
  }

  /** A message that was neither applied nor stored at its ack, and was applied later. */
  OptionalInt ackedEarly() {
    return ackedEarly < 0 ? OptionalInt.empty() : OptionalInt.of(ackedEarly);
  }

  /**
   * How long to wait for these messages' effects. The short wait is enough if effects have kept up
   * with acks, the last ack included, and the subject sent no missing id to a store.
   */
  Duration waitFor(BitSet missing, MessageProgress.Snapshot acks) {
    boolean behind = acks.lastAcked() >= 0 && missing.get(acks.lastAcked());
    return deferred || behind || missing.intersects(acks.stored()) ? POLLER : PLAIN;
  }
}

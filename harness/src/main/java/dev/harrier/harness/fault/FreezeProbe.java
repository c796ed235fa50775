package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.ExchangeTap;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds the moment between an ack and an effect that is off the wire, such as a write to a file. No
 * signal is quick enough to be aimed at that moment. So the process runs for a fraction of a
 * millisecond at a time, and while it is frozen its acks are compared with its effects.
 */
public final class FreezeProbe {
  /** For the signal to take hold, and for the relay to read what was written before that. */
  private static final long DRAIN_NANOS = 2_000_000;

  private static final long LONGEST_RUN_NANOS = 150_000;

  /**
   * Where the probe stopped.
   *
   * @param earlyAck a message that is acknowledged and has no effect, if the process is frozen
   *     there
   */
  public record Result(int freezes, OptionalInt earlyAck) {}

  private FreezeProbe() {}

  /**
   * Leaves the target frozen, for the caller to kill or to thaw.
   *
   * @param mostFreezes counts from its first ack, since a slow handler takes many to get there
   */
  public static Result run(Instance target, Injection injection, int mostFreezes, Duration limit)
      throws InterruptedException {
    Set<Integer> acked = ConcurrentHashMap.newKeySet();
    ExchangeTap.Listener acks =
        new ExchangeTap.Listener() {
          @Override
          public void completed(String instance, int id) {
            if (instance.equals(target.name())) {
              acked.add(id);
            }
          }
        };
    long deadline = injection.now() + limit.toNanos() / 1000;
    injection.relay().tap().add(acks);
    try {
      int sinceFirstAck = 0;
      for (int freezes = 1; ; freezes++) {
        target.freeze(true);
        TimeUnit.NANOSECONDS.sleep(DRAIN_NANOS);
        sinceFirstAck += sinceFirstAck > 0 || !acked.isEmpty() ? 1 : 0;
        OptionalInt earlyAck = withoutEffect(acked, injection.effects());
        if (earlyAck.isPresent() || sinceFirstAck == mostFreezes || injection.now() > deadline) {
          return new Result(freezes, earlyAck);
        }
        target.freeze(false);
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_RUN_NANOS));
      }
    } finally {
      injection.relay().tap().remove(acks);
    }
  }

  private static OptionalInt withoutEffect(Set<Integer> acked, EffectView effects) {
    List<Integer> unchecked = List.copyOf(acked);
    unchecked.forEach(acked::remove);
    Optional<BitSet> applied = unchecked.isEmpty() ? Optional.empty() : effects.applied();
    return unchecked.stream()
        .mapToInt(id -> id)
        .filter(id -> applied.isPresent() && !applied.get().get(id))
        .findFirst();
  }
}

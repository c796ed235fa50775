package dev.harrier.harness.check.replay;

import dev.harrier.reports.summary.Fault;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One injection of a fault, and the recovery from it. */
public final class FaultRecord {
  /** So many messages are enough to reach every consumer of a queue in turn. */
  private static final int ENOUGH_WORK = 20;

  /** A wait for something that should follow the fault. */
  public static class Wait {
    public final long sinceMicros;
    public @Nullable Long doneMicros;

    Wait(long sinceMicros) {
      this.sinceMicros = sinceMicros;
    }
  }

  /** The wait for one instance to complete a message that was delivered after the fault. */
  public static final class Resumption extends Wait {
    public final String instance;
    final long markMicros;

    /** Whether any instance has completed a message that was delivered after the fault. */
    boolean queueServed;

    /** Whether it has since been turned away for an exclusive consumer. */
    boolean stoodBy;

    private int offered;
    private long workMicros = Long.MAX_VALUE;

    Resumption(String instance, long sinceMicros, long markMicros) {
      super(sinceMicros);
      this.instance = instance;
      this.markMicros = markMicros;
    }

    void offer(long at) {
      if (++offered == ENOUGH_WORK) {
        workMicros = Math.min(workMicros, at);
      }
    }

    /** Messages that already wait in the queue count as available work, as new ones do. */
    void offerBacklog(long at, long ready) {
      if (ready >= ENOUGH_WORK) {
        workMicros = Math.min(workMicros, at);
      }
    }

    /** Whether an instance that was ready would have had a message in time. */
    public boolean hadWorkWithin(long micros) {
      return workMicros <= sinceMicros + micros;
    }
  }

  /** The wait for the messages that the target held. */
  static final class Holding extends Wait {
    final Set<Integer> ids;

    private final OptionalInt service;

    Holding(List<Integer> ids, long sinceMicros, OptionalInt service) {
      super(sinceMicros);
      this.service = service;
      this.ids = new HashSet<>(ids);
    }

    void complete(long at, int id, int byService) {
      if (service.orElse(byService) == byService && ids.remove(id) && ids.isEmpty()) {
        doneMicros = at;
      }
    }
  }

  public final String kind;
  public final String target;
  public final List<Resumption> resumptions = new ArrayList<>();
  public final List<Holding> holdings = new ArrayList<>();
  public long startMicros;
  long endMicros;
  public boolean hit;
  String evidence = "the run ended before the fault did";

  FaultRecord(String kind, String target, long startMicros) {
    this.kind = kind;
    this.target = target;
    this.startMicros = startMicros;
    this.endMicros = startMicros;
  }

  /** When the fault was over and its targets worked again, or the run's end if one never did. */
  public long recoveredMicros(long runEndMicros) {
    return resumptions.stream()
        .mapToLong(each -> each.doneMicros == null ? runEndMicros : each.doneMicros)
        .reduce(endMicros, Math::max);
  }

  public Fault summarise(LongUnaryOperator toMillis) {
    return new Fault(
        kind,
        target,
        toMillis.applyAsLong(startMicros),
        toMillis.applyAsLong(endMicros),
        hit,
        evidence,
        longestMillis(resumptions),
        longestMillis(holdings));
  }

  private static @Nullable Long longestMillis(List<? extends Wait> waits) {
    Long longest = null;
    for (Wait wait : waits) {
      if (wait.doneMicros == null) {
        return null;
      }
      longest =
          Math.max(longest == null ? 0 : longest, (wait.doneMicros - wait.sinceMicros) / 1000);
    }
    return longest;
  }
}

package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.wire.amqp.Frame;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a scenario's list of faults.
 *
 * @param at when, from the start of the load; without it the fault follows the one before
 * @param after how long after the fault before, and the recovery from it
 * @param target an instance, or {@code all} for each in turn; by default the first
 * @param when frames to wait for on the target's connections
 * @param aimWithin how long to wait for a frame before the fault counts as a miss
 * @param throughout repeats the fault until the load has been offered
 * @param every the wait between two injections, after the recovery from the first
 */
public record ScheduledFault(
    @Nullable Duration at,
    @Nullable Duration after,
    @Inline Fault fault,
    @Nullable String target,
    @Nullable When when,
    @Default("20s") Duration aimWithin,
    @Default("1") int times,
    @Default("false") boolean throughout,
    @Default("500ms") Duration every) {
  private static final String ALL = "all";
  private static final int MAX_TIMES = 1_000;

  /** So many frames of a kind. */
  public record When(Frame frame, @Default("1") int count) {
    public When {
      if (count < 1) {
        throw new InvalidKey("count", "must be at least 1.");
      }
    }
  }

  public ScheduledFault {
    if (at != null && after != null) {
      throw new InvalidKey("after", "cannot be given together with at.");
    }
    if (times < 1 || times > MAX_TIMES) {
      throw new InvalidKey("times", "must be from 1 to " + MAX_TIMES + ".");
    }
    if (target != null && when == null && fault instanceof StackFault) {
      throw new InvalidKey("target", "does not apply to " + fault.kind() + ".");
    }
  }

  /** The targets' positions in a fleet of this size; none if the name is not in it. */
  public List<Integer> targetsAmong(int consumers) {
    String wanted = Objects.requireNonNullElse(target, Instances.nameOf(1));
    return IntStream.range(0, consumers)
        .filter(i -> Names.same(wanted, ALL) || Names.same(wanted, Instances.nameOf(i + 1)))
        .boxed()
        .toList();
  }
}

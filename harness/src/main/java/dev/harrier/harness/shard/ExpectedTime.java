package dev.harrier.harness.shard;

import dev.harrier.harness.fault.ScheduledFault;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.scenario.Scenario;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how long a run takes. It reads the plan and nothing of the machine or of earlier runs,
 * so that every shard comes to the same split. A poor estimate costs balance, never a run.
 */
public final class ExpectedTime {
  // All in milliseconds.
  private static final long NOT_APPLICABLE = 100;
  private static final long START_AND_SETTLE = 2_500;
  private static final long INSTANCE = 400;
  private static final long BROKER_NODE = 6_000;
  private static final long RECOVERY = 1_000;
  private static final long BROKER_RECOVERY = 5_000;
  private static final long EVERY_STEP = 30_000;
  private static final long CAPACITY_SEARCH = 15_000;

  private static final long MESSAGES_PER_MILLI = 8;

  private ExpectedTime() {}

  public static Duration of(Plan plan) {
    Scenario scenario = plan.scenario();
    if (scenario.missingFrom(plan.subject()).isPresent()) {
      return Duration.ofMillis(NOT_APPLICABLE);
    }
    boolean ownStack = scenario.broker().nodes() > 1 || !scenario.broker().config().isEmpty();
    int nodes = (ownStack ? scenario.broker().nodes() : 0) + plan.subject().brokers() - 1;
    long start =
        START_AND_SETTLE
            + nodes * BROKER_NODE
            + INSTANCE * scenario.instances() * plan.subject().services().size();
    long backlog = scenario.work().toMillis() * scenario.load().backlog() / scenario.consumers();
    long busy = Math.max(Math.max(scenario.load().length().toMillis(), backlog), faults(scenario));
    return Duration.ofMillis(start + busy).plus(scenario.watch());
  }

  /** When the last fault is over, from the start of the load. */
  private static long faults(Scenario scenario) {
    long previous = 0;
    long last = 0;
    for (ScheduledFault fault : scenario.faults()) {
      long start = fault.at() == null ? previous + millis(fault.after()) : millis(fault.at());
      long times =
          (long) fault.times() * Math.max(1, fault.targetsAmong(scenario.instances()).size());
      previous = start + times * once(fault, scenario) + (times - 1) * fault.every().toMillis();
      last = Math.max(last, previous);
    }
    return last;
  }

  /** Goes by the keys that faults share, so a plugin's fault that has them is estimated too. */
  private static long once(ScheduledFault fault, Scenario scenario) {
    Map<String, @Nullable Object> keys = Keys.of(fault);
    long messages = keys.get("messages") instanceof Number number ? number.longValue() : 0;
    long own =
        switch (fault.fault().kind()) {
          case "every-step" -> EVERY_STEP;
          case "find-capacity" -> CAPACITY_SEARCH;
          case "mass-expiry" -> millis(scenario.queue().ttl());
          case "kill-node", "restart-node" -> BROKER_RECOVERY;
          case "observe" -> 0;
          default -> RECOVERY;
        };
    return own + lengthOf(keys.get("lasts")) + messages / MESSAGES_PER_MILLI;
  }

  private static long lengthOf(@Nullable Object lasts) {
    try {
      return lasts == null ? 0 : Durations.parse(lasts.toString()).toMillis();
    } catch (IllegalArgumentException notADuration) {
      return 0;
    }
  }

  private static long millis(@Nullable Duration duration) {
    return duration == null ? 0 : duration.toMillis();
  }
}

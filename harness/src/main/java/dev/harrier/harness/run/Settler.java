package dev.harrier.harness.run;

import dev.harrier.harness.effect.EffectSource;
import dev.harrier.harness.fault.Stage;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.topology.QueueRole;
import dev.harrier.harness.topology.Topology;
import dev.harrier.harness.wire.Link;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;

/**
 * Waits until a run has come to rest, or has stopped moving. Seeing every id is not enough, because
 * duplicates come late: the broker must hold nothing, and effects must be quiet.
 */
final class Settler {
  private static final long LOOK_MILLIS = 100;
  private static final Duration QUIET = Duration.ofSeconds(1);

  /**
   * An effect that is missing may only be late, in a subject that acks first or writes in batches.
   */
  private static final Duration QUIET_BEFORE_LOSS = Duration.ofSeconds(6);

  /** A handler gets up to three times its time, but a slow one has no need of so much more. */
  private static final Duration LONGEST_SLACK = Duration.ofSeconds(1);

  /** A message in a delay queue is idle by design. */
  private static final Duration DELAY_PATIENCE = Duration.ofMinutes(2);

  private static final Duration STACK_PATIENCE = Duration.ofSeconds(30);

  /** What the queues hold at one look. */
  private record Holdings(long work, long delayed, long parked, String where) {
    long waiting() {
      return work + delayed;
    }

    Holdings plus(Holdings other) {
      return new Holdings(
          work + other.work,
          delayed + other.delayed,
          parked + other.parked,
          (where + " " + other.where).strip());
    }
  }

  private final Stage stage;

  private final EffectSource effects;
  private final Health health;
  private final Duration budget;
  private long quietSince;
  private long movedAt;
  private long workWaitsSince;
  private long leastWaiting = Long.MAX_VALUE;
  private long completed;
  private long effectProgress;

  Settler(Stage stage, EffectSource effects, Health health, Duration budget) {
    this.health = health;
    this.stage = stage;

    this.effects = effects;
    this.budget = budget;
  }

  /**
   * Records how the run ended.
   *
   * @param applied counts the ids that have an effect so far
   */
  void settle(long recoveryDeadlineMicros, LongSupplier applied)
      throws IOException, InterruptedException {
    quietSince = now();
    movedAt = quietSince;
    workWaitsSince = quietSince;
    Duration lag = stage.sandbox().countLag();
    Duration work = stage.work();
    Duration slack = Collections.min(List.of(work.multipliedBy(2), LONGEST_SLACK));
    Duration quiet = QUIET.plus(work).plus(slack).plus(lag);
    boolean counted = false;
    while (true) {
      health.require();
      Holdings held = look();
      observe(held);
      if (closeDeadConnections(held, recoveryDeadlineMicros)) {
        quietSince = now();
        movedAt = quietSince;
      } else if (past(quietSince, quiet)) {
        if (counted || applied.getAsLong() + held.parked() >= stage.publisher().confirmed()) {
          stage.recorder().event(new Event.Settled());
          return;
        }
        counted = true;
        quiet = quiet.plus(QUIET_BEFORE_LOSS);
      } else if (stalled(held, lag)) {
        return;
      }
      Thread.sleep(LOOK_MILLIS);
    }
  }

  private void observe(Holdings held) {
    long progress = effects.progress();
    if (held.waiting() > 0 || progress != effectProgress) {
      quietSince = now();
    }
    effectProgress = progress;
    if (held.waiting() < leastWaiting || stage.relay().completedMessages() > completed) {
      movedAt = now();
    }
    leastWaiting = Math.min(leastWaiting, held.waiting());
    completed = stage.relay().completedMessages();
    if (held.work() == 0) {
      workWaitsSince = now();
    }
  }

  private boolean stalled(Holdings held, Duration lag) {
    boolean stuck = past(movedAt, budget.plus(lag)) && past(workWaitsSince, budget.plus(lag));
    boolean endless = past(movedAt, budget.plus(DELAY_PATIENCE));
    if (held.waiting() > 0 && (stuck || endless)) {
      stage.recorder().event(new Event.Stalled(now() - movedAt, held.where()));
      return true;
    }
    if (held.waiting() == 0 && past(movedAt, budget.plus(DELAY_PATIENCE.multipliedBy(5)))) {
      stage
          .recorder()
          .event(
              new Event.Doubt(Event.Scope.EVIDENCE, "Effects kept coming with every queue empty."));
      return true;
    }
    return false;
  }

  /** Tells whether the broker still believed in a dead connection at this look. */
  private boolean closeDeadConnections(Holdings held, long deadlineMicros) {
    List<Link> lingering =
        stage.instances().all().stream().map(Instance::broker).filter(Link::lingers).toList();
    boolean needed = held.work() > 0;
    if (!lingering.isEmpty() && (!needed || now() > deadlineMicros)) {
      lingering.forEach(link -> link.network().closeDroppedAtServer());
      if (needed) {
        stage
            .recorder()
            .event(
                new Event.Note(
                    "Past the recovery deadline the harness closed the dropped connections at the"
                        + " broker, so that others could take the messages that they held."));
      }
    }
    return !lingering.isEmpty();
  }

  /** A queue cannot answer during an election, so a failed look is tried again for a while. */
  private Holdings look() throws IOException, InterruptedException {
    long since = now();
    while (true) {
      try {
        return stage.topologies().stream().map(Settler::count).reduce(Holdings::plus).orElseThrow();
      } catch (StackException e) {
        health.require();
        if (past(since, STACK_PATIENCE)) {
          throw e;
        }
        Thread.sleep(LOOK_MILLIS);
      }
    }
  }

  private static Holdings count(Topology topology) {
    long work = 0;
    long delayed = 0;
    long parked = 0;
    List<String> where = new ArrayList<>();
    for (QueueState queue : topology.sandbox().queues()) {
      QueueRole role = queue.total() == 0 ? QueueRole.OUTPUT : topology.roleOf(queue.name());
      switch (role) {
        case WORK -> work += queue.total();
        case DELAY -> delayed += queue.total();
        case PARKING -> parked += queue.total();
        case OUTPUT -> {}
      }
      if (role == QueueRole.WORK || role == QueueRole.DELAY) {
        where.add(
            String.format(
                Locale.ROOT,
                "%s held %,d ready, %,d unacknowledged and %,d on the way to its dead-letter queue.",
                queue.name(),
                queue.ready(),
                queue.unacknowledged(),
                queue.pendingDeadLetters()));
      }
    }
    return new Holdings(work, delayed, parked, String.join(" ", where));
  }

  private boolean past(long sinceMicros, Duration time) {
    return now() - sinceMicros >= time.toNanos() / 1000;
  }

  private long now() {
    return stage.recorder().nowMicros();
  }
}

package dev.harrier.harness.run;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.load.Traffic;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.topology.Brokers;
import dev.harrier.harness.topology.Topology;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.amqp.BrokerLink;
import java.io.IOException;
import java.util.List;

/** Looks at a run again and again, until {@link Quiescence} says how it ended. */
final class QuiescenceWaiter {
  private static final long LOOK_MILLIS = 100;
  private static final long STACK_PATIENCE_MICROS = 30_000_000;

  private final Brokers brokers;
  private final Instances instances;
  private final Traffic traffic;
  private final Recorder recorder;
  private final EffectReader effects;
  private final StackHealth health;
  private QueueTotals held = QueueTotals.NONE;

  QuiescenceWaiter(
      Brokers brokers,
      Instances instances,
      Traffic traffic,
      EffectReader effects,
      StackHealth health,
      Recorder recorder) {
    this.brokers = brokers;
    this.instances = instances;
    this.traffic = traffic;
    this.recorder = recorder;
    this.effects = effects;
    this.health = health;
  }

  /** Records how the run ended. */
  void await(Scenario scenario, long recoveryDeadlineMicros)
      throws IOException, InterruptedException {
    var limits =
        new Quiescence.Limits(
            scenario.expect().progressWithin(),
            scenario.work(),
            brokers.sandbox().countLag(),
            scenario.watch());
    var quiescence = new Quiescence(limits, now(), () -> effects.waitForMissing(held.parked()));
    while (true) {
      health.require();
      held = look();
      var look =
          new Quiescence.Look(
              held,
              closeDeadConnections(recoveryDeadlineMicros),
              traffic.progress().completedCount(),
              effects.progress());
      List<Event> end = quiescence.next(now(), look);
      if (!end.isEmpty()) {
        end.forEach(recorder::event);
        return;
      }
      Thread.sleep(LOOK_MILLIS);
    }
  }

  /** Tells whether the broker still believed in a dead connection at this look. */
  private boolean closeDeadConnections(long deadlineMicros) {
    List<BrokerLink> lingering =
        instances.all().stream().map(Instance::broker).filter(Link::lingers).toList();
    boolean needed = held.work() > 0;
    if (!lingering.isEmpty() && (!needed || now() > deadlineMicros)) {
      lingering.forEach(link -> link.network().closeDroppedAtServer());
      if (needed) {
        recorder.event(
            new Event.Note(
                "Past the recovery deadline the harness closed the dropped connections at the"
                    + " broker, so that others could take the messages that they held."));
      }
    }
    return !lingering.isEmpty();
  }

  /** A queue cannot answer during an election, so a failed look is tried again for a while. */
  private QueueTotals look() throws IOException, InterruptedException {
    long since = now();
    while (true) {
      try {
        QueueTotals totals = QueueTotals.NONE;
        for (Topology topology : brokers.topologies()) {
          for (QueueState queue : topology.sandbox().queues()) {
            totals = totals.plus(count(topology, queue));
          }
        }
        return totals;
      } catch (StackException e) {
        health.require();
        if (now() - since >= STACK_PATIENCE_MICROS) {
          throw e;
        }
        Thread.sleep(LOOK_MILLIS);
      }
    }
  }

  private QueueTotals count(Topology topology, QueueState queue) {
    if (queue.isStream()) {
      return topology.isWorkQueue(queue.name())
          ? QueueTotals.ofStream(queue.name(), traffic.unfinished().cardinality())
          : QueueTotals.NONE;
    }
    return queue.total() == 0
        ? QueueTotals.NONE
        : QueueTotals.of(queue, topology.roleOf(queue.name()));
  }

  private long now() {
    return recorder.nowMicros();
  }
}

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

/** Samples a run until {@link Quiescence} says how it ended. */
record QuiescenceWaiter(
    Brokers brokers,
    Instances instances,
    Traffic traffic,
    EffectReader effects,
    StackHealth health,
    Recorder recorder) {
  private static final long SAMPLE_MILLIS = 100;
  private static final long STACK_TIMEOUT_MICROS = 30_000_000;

  /** Records how the run ended, and returns whether messages waited then, by the counts. */
  boolean await(Scenario scenario, long recoveryDeadlineMicros)
      throws IOException, InterruptedException {
    var limits =
        new Quiescence.Limits(
            scenario.expect().progressWithin(),
            scenario.work(),
            brokers.sandbox().countLag(),
            scenario.watch());
    ParkedMessages parked = effects.parkedOn(brokers);
    var quiescence = new Quiescence(limits, now(), count -> effects.waitForMissing(count, parked));
    while (true) {
      health.require();
      QueueTotals held = countQueues();
      var sample =
          new Quiescence.Sample(
              held,
              closeDeadConnections(held, recoveryDeadlineMicros),
              traffic.progress().completedCount(),
              effects.progress());
      List<Event> end = quiescence.next(now(), sample);
      if (!end.isEmpty()) {
        end.forEach(recorder::event);
        return held.waiting() > 0;
      }
      Thread.sleep(SAMPLE_MILLIS);
    }
  }

  /**
   * Closes the dropped connections that the broker still holds open, if no work waits or the
   * deadline has passed. Returns whether there were any.
   */
  private boolean closeDeadConnections(QueueTotals held, long deadlineMicros) {
    List<BrokerLink> lingering =
        instances.all().stream().map(Instance::broker).filter(Link::lingers).toList();
    boolean needed = held.work() > 0;
    if (!lingering.isEmpty() && (!needed || now() > deadlineMicros)) {
      lingering.forEach(link -> link.network().closeDroppedAtServer());
      if (needed) {
        recorder.event(
            new Event.Note(
                "After the recovery deadline, Harrier closed the dropped connections at the"
                    + " broker, so that others could take the messages that they held."));
      }
    }
    return !lingering.isEmpty();
  }

  /** A queue cannot answer during an election, so a failed count is tried again for a while. */
  private QueueTotals countQueues() throws IOException, InterruptedException {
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
        if (now() - since >= STACK_TIMEOUT_MICROS) {
          throw e;
        }
        Thread.sleep(SAMPLE_MILLIS);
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

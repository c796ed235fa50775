package dev.harrier.harness.fault;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.harrier.harness.instance.Instances;
import dev.harrier.harness.instance.Tools;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.load.Generator;
import dev.harrier.harness.load.Publisher;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.topology.QueueSettings;
import dev.harrier.harness.topology.Topology;
import dev.harrier.harness.wire.Relay;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that a fault can reach.
 *
 * @param second present where the subject takes a second broker
 * @param oneActive whether the work queue serves one consumer at a time
 * @param work how long the scenario asks a handler to take
 * @param patience how long a recovery is waited for
 */
public record Stage(
    Recorder recorder,
    Stack stack,
    Topology topology,
    Relay relay,
    Subject subject,
    Instances instances,
    Tools tools,
    Generator load,
    Publisher publisher,
    Optional<SecondBroker> second,
    QueueSettings queue,
    boolean oneActive,
    Duration work,
    Duration patience) {
  public Sandbox sandbox() {
    return topology.sandbox();
  }

  /** The subject's queues on each of its brokers. */
  public List<Topology> topologies() {
    return Stream.concat(Stream.of(topology), second.map(SecondBroker::topology).stream()).toList();
  }

  /** The confirmed messages that no instance has acknowledged or rejected. */
  public BitSet unfinished() {
    BitSet unfinished = publisher.confirmed();
    unfinished.andNot(relay.progress().snapshot().completed());
    return unfinished;
  }

  BrokerControl broker() {
    return stack.broker().orElseThrow();
  }

  SecondBroker secondBroker() {
    return second.orElseThrow();
  }

  /** The index of the node that leads the work queue. */
  int leader() {
    return broker().leaderOf(sandbox(), topology.queue());
  }

  /** Waits until some instance completes a newly delivered message. */
  boolean awaitTraffic(Duration limit) throws InterruptedException {
    long since = recorder.nowMicros();
    return Poll.until(() -> instances.completedSince(since), limit);
  }

  /**
   * Waits until no work or delay queue holds a message. One look can miss a message on its way
   * between two queues, and counts may lag, so it takes two looks that are apart.
   */
  boolean awaitEmpty(Duration limit) throws InterruptedException {
    long end = recorder.nowMicros() + limit.plus(sandbox().countLag()).toNanos() / 1000;
    for (int emptyLooks = 0; recorder.nowMicros() < end; ) {
      emptyLooks = topology.isIdle() ? emptyLooks + 1 : 0;
      if (emptyLooks == 2) {
        return true;
      }
      Spell.sleep(sandbox().countLag().plusMillis(50));
    }
    return false;
  }

  /** Returns what puts back the queues, exchanges, bindings and policies that there are now. */
  Runnable rememberTopology() {
    ObjectNode export = (ObjectNode) stack.management().get("definitions/{}", sandbox().vhost());
    String definitions = export.retain(Sandbox.TOPOLOGY_SECTIONS).toString();
    return () -> sandbox().importDefinitions(definitions);
  }

  /** The work queue as it is now. */
  QueueState workQueue() {
    return topology
        .find(topology.queue())
        .orElseThrow(() -> new StackException("the work queue has gone"));
  }
}

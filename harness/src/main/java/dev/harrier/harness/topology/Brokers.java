package dev.harrier.harness.topology;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackException;
import java.time.Duration;
import java.util.List;

/**
 * The independent brokers that a subject consumes from, each with the subject's queues. The first
 * gets the load, and is the one that methods with no index are about.
 */
public record Brokers(List<Stack> stacks, List<Topology> topologies) {
  public Stack stack() {
    return stacks.get(0);
  }

  public Topology topology() {
    return topologies.get(0);
  }

  public Sandbox sandbox() {
    return topology().sandbox();
  }

  public List<Sandbox> sandboxes() {
    return topologies.stream().map(Topology::sandbox).toList();
  }

  /** An external stack gives none. */
  public BrokerControl control(int broker) {
    return stacks.get(broker).broker().orElseThrow();
  }

  /** The index of the node that leads the work queue. */
  public int leader() {
    return control(0).leaderOf(sandbox(), topology().queue());
  }

  /** The work queue as it is now. */
  public QueueState workQueue() {
    return topology()
        .find(topology().queue())
        .orElseThrow(() -> new StackException("the work queue has gone"));
  }

  /**
   * Waits until no work or delay queue holds a message. One count can miss a message on its way
   * between two queues, and counts may lag, so two counts some time apart must both be zero.
   */
  public boolean awaitEmpty(Duration limit) throws InterruptedException {
    Duration lag = sandbox().countLag();
    int[] emptyCounts = {0};
    return Poll.until(
        () -> (emptyCounts[0] = topology().isIdle() ? emptyCounts[0] + 1 : 0) == 2,
        limit.plus(lag),
        lag.plusMillis(50));
  }

  /** Returns what puts back the queues, exchanges, bindings and policies that there are now. */
  public Runnable rememberTopology() {
    ObjectNode export = (ObjectNode) stack().management().get("definitions/{}", sandbox().vhost());
    String definitions = export.retain(Sandbox.TOPOLOGY_SECTIONS).toString();
    return () -> sandbox().importDefinitions(definitions);
  }
}

package dev.harrier.harness.stack;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Partitions a cluster of three. Clients' connections are not touched. */
public interface PartitionControl {
  /** The nodes on which the sandbox has a subscription, or else those on which it has a client. */
  List<Integer> consumerNodes(Sandbox sandbox);

  /** Has other nodes lead the quorum queues that this one leads. Says whether it led any. */
  boolean handOverQueues(Sandbox sandbox, int node);

  /**
   * Turns the harness's requests and new connections to the majority's side, and cuts nothing yet.
   * Empty while another partition is open or a node is down.
   */
  Optional<Partition> open(NetworkSplit split);

  /** One partition, which one thread drives. It must be healed, whether or not it was cut. */
  interface Partition {
    /** Closes the connections of this name outside the majority. Says whether there were any. */
    boolean closeMinorityConnections(Sandbox sandbox, String clientName);

    /** From now until it has healed, {@link Sandbox#queues} throws. */
    void cut();

    /** The routes on which, by the receiver's own account, nothing sent since the cut has come. */
    Set<NetworkSplit.Route> silentRoutes();

    /**
     * Waits until the cluster is whole again. If it does not become so, this throws, and the stack
     * has a problem.
     *
     * @return the nodes that had to be restarted for that
     */
    List<Integer> heal();
  }
}

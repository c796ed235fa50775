package dev.harrier.harness.stack;

/** Faults that need control of the broker. They affect every open sandbox. */
public interface BrokerControl {
  /** The node with this index, from 0, in the order of {@link Sandbox#amqpNodes}. */
  ServerControl node(int index);

  /** The index of the node that now leads a quorum queue, or holds a classic one. */
  int leaderOf(Sandbox sandbox, String queue);

  PartitionControl partitions();

  /** Raises or clears the memory alarm, and waits until that has taken effect. */
  void memoryAlarm(boolean raised);
}

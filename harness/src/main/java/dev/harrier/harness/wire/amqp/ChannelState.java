package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.ledger.Settlement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the relay knows of one open AMQP channel. */
final class ChannelState {
  /**
   * A consumer, or for {@code basic.get} a channel that polls.
   *
   * @param work false for a control, reply or broadcast queue
   */
  record Subscription(
      String queue, boolean work, boolean autoAck, boolean exclusive, int prefetch) {}

  /** A delivery that awaits its settlement. */
  record Delivery(int id, boolean work, long deliveredMicros) {}

  /** A settlement inside a transaction, which takes effect only with the commit. */
  record Uncommitted(Delivery delivery, Settlement how) {}

  /** Subscriptions that the broker has yet to accept, oldest first. */
  final Deque<Subscription> requested = new ArrayDeque<>();

  /** The present subscriptions to a work queue, by consumer tag. */
  final Map<String, Subscription> subscriptions = new HashMap<>();

  /** Subscriptions to any queue. They outlive a cancel, as deliveries under way still arrive. */
  final Map<String, Subscription> everSubscribed = new HashMap<>();

  final NavigableMap<Long, Delivery> outstanding = new TreeMap<>();
  final Map<Long, Uncommitted> uncommitted = new TreeMap<>();

  /** The queue that an empty name stands for. */
  String lastDeclaredQueue = "";

  @Nullable Subscription lastPoll;
  boolean carriedWork;
  long lastWorkMicros = Long.MIN_VALUE;
  boolean confirming;
  boolean transactional;
  boolean closing;

  /** Whether the broker closed this channel alone, before the client had begun to. */
  boolean closedByBroker;

  /** Whether the client's last method was a publish, whose content may not be complete. */
  boolean inPublish;

  @Nullable Incoming incoming;
  @Nullable MessageContent outgoing;

  private int consumerPrefetch;
  private int channelPrefetch;

  void qos(int prefetch, boolean global) {
    if (global) {
      channelPrefetch = prefetch;
    } else {
      consumerPrefetch = prefetch;
    }
  }

  /** What a subscription that is made now gets. */
  int prefetch() {
    return consumerPrefetch > 0 ? consumerPrefetch : channelPrefetch;
  }

  /** The deliveries from a work queue that the broker still counts as unacknowledged. */
  Stream<Delivery> heldWork() {
    return Stream.concat(
            outstanding.values().stream(), uncommitted.values().stream().map(Uncommitted::delivery))
        .filter(Delivery::work);
  }

  /** A view of the deliveries that a settlement with this tag is about. */
  Map<Long, Delivery> coveredBy(long tag, boolean multiple) {
    return outstanding.subMap(
        multiple ? Long.MIN_VALUE : tag, true, multiple && tag == 0 ? Long.MAX_VALUE : tag, true);
  }

  /** A rollback requeues nothing: its deliveries are merely unsettled again. */
  void rollBack() {
    uncommitted.forEach((tag, each) -> outstanding.put(tag, each.delivery()));
    uncommitted.clear();
  }

  /** A delivery whose content frames are still passing. */
  record Incoming(long tag, boolean redelivered, boolean autoAck, MessageContent content) {}
}

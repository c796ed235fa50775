package dev.harrier.harness.wire;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the relay knows of one open AMQP channel. */
final class ChannelState {
  /** A consumer, or for {@code basic.get} the habit of polling. */
  record Subscription(String queue, boolean autoAck, int prefetch) {}

  /** A delivery that awaits its settlement. */
  record Delivery(int id, long deliveredMicros) {}

  /** Subscriptions that the broker has yet to accept, oldest first. */
  final Deque<Subscription> requested = new ArrayDeque<>();

  final Map<String, Subscription> subscriptions = new HashMap<>();

  /** Outlives a cancel, because deliveries that were under way still arrive. */
  final Set<String> autoAckTags = new HashSet<>();

  final NavigableMap<Long, Delivery> outstanding = new TreeMap<>();
  boolean confirming;
  boolean closing;

  /** Whether the broker closed this channel alone, before the client had begun to. */
  boolean closedByBroker;

  /** Whether the client's last method was a publish, whose content may not be complete. */
  boolean inPublish;

  @Nullable Incoming incoming;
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

  void noteAckMode(String tag, Subscription subscription) {
    if (subscription.autoAck()) {
      autoAckTags.add(tag);
    } else {
      autoAckTags.remove(tag);
    }
  }
}

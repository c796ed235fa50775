package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Event;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the subscriptions on each instance's working connections, event by event. */
public final class Subscriptions {
  private final Events events;
  private final Map<String, Map<Integer, Integer>> byInstance = new HashMap<>();
  private final Map<Integer, Set<String>> queuesByConnection = new HashMap<>();
  private final Set<String> serving = new HashSet<>();

  public Subscriptions(Events events) {
    this.events = events;
  }

  /** Returns the instance whose connections the event is about, or null for any other event. */
  public @Nullable String apply(Event event) {
    if (event instanceof Event.Started each) {
      connectionsOf(each.instance()).clear();
      serving.remove(each.instance());
      return each.instance();
    } else if (event instanceof Event.Connected each) {
      connectionsOf(each.instance()).put(each.connection(), 0);
      return each.instance();
    } else if (event instanceof Event.Serving each) {
      serving.add(each.instance());
      return each.instance();
    } else if (event instanceof Event.Subscribed each) {
      queuesByConnection
          .computeIfAbsent(each.connection(), unused -> new HashSet<>())
          .add(each.queue());
      return add(each.connection(), 1);
    } else if (event instanceof Event.Unsubscribed each) {
      return add(each.connection(), -1);
    } else if (event instanceof Event.CutOff each) {
      return remove(each.connection());
    }
    return event instanceof Event.Disconnected each ? remove(each.connection()) : null;
  }

  public boolean isConnected(String instance) {
    return !connectionsOf(instance).isEmpty() || serving.contains(instance);
  }

  /** Whether it has each of its service's queues. A producer needs only to listen. */
  public boolean isSubscribed(String instance) {
    Map<Integer, Integer> connections = connectionsOf(instance);
    int count = connections.values().stream().mapToInt(Integer::intValue).sum();
    Event.ServiceListed service = events.listingOf(instance).orElse(null);
    if (service == null) {
      return count > 0 || serving.contains(instance);
    }
    // The end of a subscription does not name its queue, so their number must be enough as well.
    Set<String> queues = new HashSet<>();
    connections.forEach(
        (connection, open) ->
            queues.addAll(
                open > 0 ? queuesByConnection.getOrDefault(connection, Set.of()) : Set.of()));
    return count >= service.queues().size()
        && queues.containsAll(service.queues())
        && (!service.servesHttp() || serving.contains(instance));
  }

  private String add(int connection, int change) {
    String instance = events.instanceOf(connection);
    connectionsOf(instance).computeIfPresent(connection, (key, count) -> count + change);
    return instance;
  }

  private String remove(int connection) {
    String instance = events.instanceOf(connection);
    connectionsOf(instance).remove(connection);
    return instance;
  }

  private Map<Integer, Integer> connectionsOf(String instance) {
    return byInstance.computeIfAbsent(instance, unused -> new HashMap<>());
  }
}

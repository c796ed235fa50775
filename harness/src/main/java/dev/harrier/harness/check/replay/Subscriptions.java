package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Event;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the subscriptions on each instance's working connections, event by event. */
public final class Subscriptions {
  private final Events events;
  private final Map<String, Map<Integer, Integer>> byInstance = new HashMap<>();

  public Subscriptions(Events events) {
    this.events = events;
  }

  /** Returns the instance whose connections the event is about, or null for any other event. */
  public @Nullable String apply(Event event) {
    if (event instanceof Event.Started each) {
      connectionsOf(each.instance()).clear();
      return each.instance();
    } else if (event instanceof Event.Connected each) {
      connectionsOf(each.instance()).put(each.connection(), 0);
      return each.instance();
    } else if (event instanceof Event.Subscribed each) {
      return add(each.connection(), 1);
    } else if (event instanceof Event.Unsubscribed each) {
      return add(each.connection(), -1);
    } else if (event instanceof Event.CutOff each) {
      return remove(each.connection());
    }
    return event instanceof Event.Disconnected each ? remove(each.connection()) : null;
  }

  public boolean isConnected(String instance) {
    return !connectionsOf(instance).isEmpty();
  }

  public boolean isSubscribed(String instance) {
    return connectionsOf(instance).values().stream().anyMatch(count -> count > 0);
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

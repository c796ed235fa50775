package dev.harrier.consumer.internal.publish;

import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.support.Deadline;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One broker's publishers, cached by destination. Thread-safe. */
public final class Publishers {
  private final Connector connector;
  private final Map<Key, ConfirmingPublisher> cache = new ConcurrentHashMap<>();
  private volatile boolean closed;

  private record Key(Destination destination, Confirms confirms) {}

  public Publishers(Connector connector) {
    this.connector = connector;
    connector.add(this::tick);
  }

  public ConfirmingPublisher get(Destination destination, Confirms confirms) {
    ConfirmingPublisher publisher =
        cache.computeIfAbsent(
            new Key(destination, confirms),
            key -> new ConfirmingPublisher(connector, destination, confirms));
    if (closed) {
      publisher.close();
    }
    return publisher;
  }

  /** Enforces deadlines and starts resends. Never blocks. */
  public void tick() {
    cache.values().forEach(ConfirmingPublisher::tick);
  }

  /** Lets pending publishes end by themselves until the deadline, and then ends the rest. */
  public void close(Deadline deadline) {
    deadline.await(() -> cache.values().stream().allMatch(ConfirmingPublisher::isIdle));
    closed = true;
    cache.values().forEach(ConfirmingPublisher::close);
  }
}

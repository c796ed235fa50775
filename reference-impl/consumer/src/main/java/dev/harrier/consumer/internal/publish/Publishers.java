package dev.harrier.consumer.internal.publish;

import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.Receipt;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.support.Deadline;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** One broker's publishers, cached by destination. Thread-safe. */
public final class Publishers {
  private final Connector connector;
  private final Map<Key, ConfirmingPublisher> cache = new ConcurrentHashMap<>();
  private volatile boolean closed;

  /** Each has channels of its own. */
  private enum Use {
    PUBLISHER,
    FIRST_ATTEMPTS,
    LATER_ATTEMPTS
  }

  private record Key(Destination destination, Confirms confirms, Use use) {}

  public Publishers(Connector connector) {
    this.connector = connector;
    connector.add(this::tick);
  }

  public ConfirmingPublisher get(Destination destination, Confirms confirms) {
    return get(new Key(destination, confirms, Use.PUBLISHER));
  }

  /**
   * Publishes for a caller that keeps the message and tries again by itself, so a nack ends the
   * publish and pauses no other. All routing keys of an exchange share a channel. The future's
   * callbacks must not block, and no two messages in flight may have one id.
   *
   * @param failedBefore keeps the message off the channel of the others, which it may close
   */
  public CompletableFuture<Receipt> attempt(
      Destination destination, Outgoing message, Confirms confirms, boolean failedBefore) {
    Use use = failedBefore ? Use.LATER_ATTEMPTS : Use.FIRST_ATTEMPTS;
    return get(new Key(new Destination(destination.exchange(), ""), confirms, use))
        .attempt(destination, message);
  }

  /** Why nothing can be published now, if that is so. Opens the connection, and never blocks. */
  public Optional<String> obstacle() {
    AmqpConnection link = connector.link();
    return link == null
        ? Optional.of("there is no connection to the broker: " + connector.failure().getMessage())
        : link.blockedBy().map(reason -> "the broker blocks publishing: " + reason);
  }

  private ConfirmingPublisher get(Key wanted) {
    ConfirmingPublisher publisher =
        cache.computeIfAbsent(
            wanted, key -> new ConfirmingPublisher(connector, key.destination(), key.confirms()));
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

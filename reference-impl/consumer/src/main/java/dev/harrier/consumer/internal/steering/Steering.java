package dev.harrier.consumer.internal.steering;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import dev.harrier.consumer.internal.support.Signal;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one broker's consumers in their desired state. It polls, and a notification only ends the
 * wait early, so one that is missed changes nothing. While Redis is down every consumer stays as it
 * is.
 */
public final class Steering implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Steering.class);
  private static final Script ACKNOWLEDGE = Script.beside(Steering.class, "acknowledge.lua");
  private static final Duration POLL = Duration.ofMillis(250);

  /** The notification that asks every process to write its presence at once. */
  public static final String PING = "ping";

  /** What this thread knows of a consumer. */
  private static final class Registration {
    final Steerable consumer;
    final CountDownLatch firstRead = new CountDownLatch(1);
    @Nullable StoredOrders followed;

    Registration(Steerable consumer) {
      this.consumer = consumer;
    }
  }

  private final Redis redis;
  private final OrderCache cache;
  private final Runnable writePresence;
  private final Signal signal = new Signal();
  private final Set<Registration> registrations = ConcurrentHashMap.newKeySet();
  private final CommandSubscriber subscriber;
  private volatile boolean closed;

  public Steering(Redis redis, Runnable writePresence) {
    this.redis = redis;
    this.writePresence = writePresence;
    cache = new OrderCache(redis);
    subscriber =
        new CommandSubscriber(
            redis,
            message -> {
              if (message.equals(PING)) {
                writePresence.run();
              } else {
                signal.raise();
              }
            });
    Threads.start("orders", this::run);
  }

  /**
   * The latch opens once the consumer has its standing orders, or Redis has failed to give them.
   */
  public CountDownLatch add(Steerable consumer) {
    Registration registration = new Registration(consumer);
    registrations.add(registration);
    signal.raise();
    return registration.firstRead;
  }

  private void run() {
    while (!closed) {
      registrations.removeIf(registration -> registration.consumer.hasEnded());
      List<Registration> present = List.copyOf(registrations);
      try {
        poll(present);
      } catch (UnavailableException e) {
        LOG.debug("Orders cannot be read", e); // Presence warns of the same outage.
      } catch (RuntimeException e) {
        LOG.error("Orders could not be carried out", e);
      }
      present.forEach(registration -> registration.firstRead.countDown());
      signal.await(POLL);
    }
  }

  private void poll(List<Registration> present) {
    StoredOrders orders = cache.refresh();
    List<Registration> behind =
        present.stream().filter(each -> !orders.equals(each.followed)).toList();
    if (behind.isEmpty()) {
      return;
    }
    Map<Long, List<String>> runs = new HashMap<>();
    for (Registration registration : behind) {
      Presence presence = registration.consumer.presence();
      newestUnseen(orders, presence)
          .ifPresent(
              sequence ->
                  runs.computeIfAbsent(sequence, key -> new ArrayList<>()).add(presence.run()));
    }
    try {
      // First, since a process that obeys an exit may be gone a moment later.
      runs.forEach(
          (sequence, who) ->
              redis.run(ACKNOWLEDGE, List.of(redis.pinned(Keys.acknowledgements(sequence))), who));
    } finally {
      // A Redis that is full refuses the acknowledgement, and the order binds all the same.
      behind.forEach(registration -> follow(registration, orders));
      writePresence.run();
    }
  }

  private static void follow(Registration registration, StoredOrders orders) {
    Steerable consumer = registration.consumer;
    Presence presence = consumer.presence();
    orders.next(presence, registration.followed == null).ifPresent(consumer::obey);
    newestUnseen(orders, presence).ifPresent(consumer::seen);
    registration.followed = orders;
  }

  private static Optional<Long> newestUnseen(StoredOrders orders, Presence presence) {
    return orders.binding(presence).map(Order::sequence).filter(each -> each > presence.order());
  }

  @Override
  public void close() {
    closed = true;
    signal.raise();
    subscriber.close();
  }
}

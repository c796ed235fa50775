package dev.harrier.consumer.internal.steering;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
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

  /** What this thread knows of a consumer. */
  private static final class Registration {
    final Steerable consumer;
    final CountDownLatch firstRead = new CountDownLatch(1);
    @Nullable String revision;

    Registration(Steerable consumer) {
      this.consumer = consumer;
    }
  }

  private final Redis redis;
  private final Runnable onObeyed;
  private final Signal signal = new Signal();
  private final Set<Registration> registrations = ConcurrentHashMap.newKeySet();
  private final CommandSubscriber subscriber;
  private volatile boolean closed;

  public Steering(Redis redis, Runnable onObeyed) {
    this.redis = redis;
    this.onObeyed = onObeyed;
    subscriber = new CommandSubscriber(redis, signal::raise);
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
        look(present);
      } catch (UnavailableException e) {
        LOG.debug("Orders cannot be read", e); // Presence warns of the same outage.
      } catch (RuntimeException e) {
        LOG.error("Orders could not be carried out", e);
      }
      present.forEach(registration -> registration.firstRead.countDown());
      signal.await(POLL);
    }
  }

  private void look(List<Registration> present) {
    String revision =
        requireNonNullElse(redis.call(jedis -> jedis.hget(Keys.ORDERS, StoredOrders.REVISION)), "");
    List<Registration> behind = present.stream().filter(c -> !revision.equals(c.revision)).toList();
    if (behind.isEmpty()) {
      return;
    }
    StoredOrders book = StoredOrders.read(redis);
    Map<Long, List<String>> runs = new HashMap<>();
    for (Registration registration : behind) {
      Presence presence = registration.consumer.presence();
      book.unseen(presence)
          .ifPresent(
              order ->
                  runs.computeIfAbsent(order.sequence(), key -> new ArrayList<>())
                      .add(presence.run()));
    }
    try {
      // First, since a process that obeys an exit may be gone a moment later.
      runs.forEach(
          (sequence, who) -> redis.run(ACKNOWLEDGE, List.of(Keys.acknowledgements(sequence)), who));
    } finally {
      // A Redis that is full refuses the acknowledgement, and the order binds all the same.
      behind.forEach(registration -> follow(registration, book));
      onObeyed.run();
    }
  }

  private static void follow(Registration registration, StoredOrders book) {
    Presence presence = registration.consumer.presence();
    Order order = book.unseen(presence).orElse(null);
    if (order != null) {
      boolean standby = registration.revision == null && presence.goal() == State.OFFLINE;
      // What its group was told before it started is no reason to wake a standby.
      book.concerning(presence)
          .filter(each -> !standby || each.target().reach() != Target.Reach.GROUP)
          .max(Order.PRECEDENCE)
          .ifPresent(registration.consumer::obey);
      registration.consumer.seen(order.sequence());
    }
    registration.revision = book.revision();
  }

  @Override
  public void close() {
    closed = true;
    signal.raise();
    subscriber.close();
  }
}

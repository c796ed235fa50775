package dev.harrier.consumer.internal.work;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Passes a consumer's deliveries to its workers, one of each key at a time. The next of a key is
 * passed on only when the one before it has committed or is parked, so no batch and no shared
 * transaction ever holds two of one key. Thread-safe.
 *
 * <p>A failed message stays unacknowledged and is retried here. The queue itself therefore keeps
 * the order through a crash: all that was unfinished returns to its place.
 */
public final class KeyOrder {
  private final Function<Message, @Nullable String> keyFunction;
  private final Consumer<Delivery> workers;
  private final WorkStats progress;

  /** Runs the key function, which must not hold up the thread that reads the connection. */
  private final Executor intake = Threads.serial("order");

  private final KeyScheduler<Entry> scheduler = new KeyScheduler<>();
  private final CarriedAttempts attempts = new CarriedAttempts();
  private volatile @Nullable ConsumerChannel channel;

  /** Set once a delivery of the present channel is left to return, as all later ones then must. */
  private boolean halted;

  KeyOrder(
      Function<Message, @Nullable String> keyFunction,
      Consumer<Delivery> workers,
      WorkStats progress) {
    this.keyFunction = keyFunction;
    this.workers = workers;
    this.progress = progress;
  }

  /** Takes deliveries in the broker's order. Never blocks. */
  void accept(Delivery delivery) {
    intake.execute(() -> admit(delivery));
  }

  private void admit(Delivery delivery) {
    String key = "";
    Delivery admitted = delivery;
    try {
      key = Objects.requireNonNullElse(keyFunction.apply(delivery.message()), "");
    } catch (Throwable e) {
      admitted = delivery.withOverrun(new DoNotRetryException("orderBy found no key", e));
    }
    try {
      add(key, admitted);
    } catch (RuntimeException | Error e) {
      halt(); // Later messages would otherwise overtake this one.
      delivery.channel().skip(delivery.tag());
      throw e;
    }
  }

  private synchronized void add(String key, Delivery delivery) {
    if (!delivery.isHeld()) {
      return;
    }
    Delivery admitted = channel == null ? OrderedSuspects.blameIfKiller(delivery) : delivery;
    if (!delivery.channel().equals(channel)) {
      clear();
      channel = delivery.channel();
      halted = false;
    }
    if (halted) {
      delivery.channel().skip(delivery.tag());
      return;
    }
    scheduler.add(new Entry(key, attempts.restore(key, admitted)));
    dispatch();
  }

  /** Returns the entries that were not started. */
  private List<Entry> clear() {
    scheduler.heads().forEach(head -> attempts.remember(head.key, head.delivery.message()));
    return scheduler.clear();
  }

  /** Frees the deliveries of a channel that has closed. */
  synchronized void dropDead() {
    ConsumerChannel present = channel;
    if (present != null && !present.isOpen()) {
      clear();
    }
  }

  /** Starts nothing more on this channel, and leaves the rest to return when it closes. */
  synchronized void halt() {
    halted = true;
    clear().forEach(entry -> entry.delivery.channel().skip(entry.delivery.tag()));
  }

  /** Lets only one message be under way, whatever the keys. */
  public synchronized void oneAtATime(boolean on) {
    scheduler.oneAtATime(on);
    dispatch();
  }

  /** How many messages wait for a retry or a stuck handler, their own or an earlier one's. */
  public synchronized int heldBack() {
    return scheduler.heldBack();
  }

  /** Whether those leave no room for any other message. */
  boolean fillsPrefetch() {
    ConsumerChannel present = channel;
    return present != null && heldBack() >= present.limit();
  }

  /** Whether most of the prefetch is unfinished, so that acks can wait without idling a handler. */
  boolean hasBacklog() {
    ConsumerChannel present = channel;
    return present != null && present.unfinished() > present.limit() / 2;
  }

  private void dispatch() {
    boolean wasIdle = scheduler.isIdle();
    for (Entry next = scheduler.poll(); next != null; next = scheduler.poll()) {
      if (wasIdle) {
        progress.moved();
      }
      workers.accept(next.delivery);
    }
  }

  private synchronized void update(Runnable change) {
    change.run();
    dispatch();
  }

  private final class Entry implements KeyScheduler.Item, Turn {
    private final String key;
    private final long tag;
    private final boolean suspect;

    /** Replaced for each attempt. */
    private volatile Delivery delivery;

    Entry(String key, Delivery delivery) {
      this.key = key;
      tag = delivery.tag();
      suspect = OrderedSuspects.isSuspect(delivery);
      this.delivery = delivery.withTurn(this);
    }

    @Override
    public String key() {
      return key;
    }

    @Override
    public long sequence() {
      return tag;
    }

    @Override
    public boolean exclusive() {
      return suspect;
    }

    @Override
    public boolean isOrdered() {
      return true;
    }

    @Override
    public void enter() {
      if (suspect) {
        OrderedSuspects.settleEarlierOnes(delivery.channel());
      }
      // Under the lock, a channel that is still open has not been replaced yet. So its replacement
      // will find this call counted.
      synchronized (KeyOrder.this) {
        if (!delivery.isHeld()) {
          throw new UnavailableException("the message's channel has closed");
        }
        scheduler.callBegan(key);
      }
    }

    @Override
    public void exit() {
      update(() -> scheduler.callEnded(key));
    }

    @Override
    public void finish() {
      update(() -> scheduler.finish(this));
    }

    @Override
    public void retryAfter(Duration delay, Delivery nextAttempt) {
      update(
          () -> {
            if (scheduler.pause(this)) {
              delivery = nextAttempt;
              CompletableFuture.delayedExecutor(delay.toNanos(), NANOSECONDS, Runnable::run)
                  .execute(() -> update(() -> scheduler.resume(this)));
            } else {
              nextAttempt.channel().skip(tag); // The channel is halted or closed.
            }
          });
    }

    @Override
    public void abandon() {
      synchronized (KeyOrder.this) {
        if (delivery.channel().equals(channel)) {
          halt();
        }
      }
    }
  }
}

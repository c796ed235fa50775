package dev.harrier.consumer.internal.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.Store;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One handler thread. It finds each delivery's outcome, and waits out a store that is down. */
final class Worker<H> implements Store.Stopwatch {
  /** Fits an index entry, with room for the group. */
  private static final int LONGEST_ID = 600;

  private final Handling<H> handling;
  private final Progress progress;
  private final BlockingQueue<Delivery> source;
  private final BiConsumer<Delivery, Outcome> sink;
  private final Thread thread = Threads.named("handler").newThread(this::run);

  /** Whoever takes this out, the worker or the watchdog, decides what becomes of the delivery. */
  private final AtomicReference<@Nullable Call> call = new AtomicReference<>();

  private volatile boolean retired;
  private volatile @Nullable Delivery inHand;

  // Owned by the worker's thread.
  private @Nullable H handler;
  private @Nullable Session handlerSession;

  private record Call(Delivery delivery, long startedNanos) {}

  Worker(
      Handling<H> handling,
      Progress progress,
      BlockingQueue<Delivery> source,
      BiConsumer<Delivery, Outcome> sink) {
    this.handling = handling;
    this.progress = progress;
    this.source = source;
    this.sink = sink;
  }

  void start() {
    thread.start();
  }

  boolean isAlive() {
    return thread.isAlive();
  }

  boolean isHandling() {
    return inHand != null;
  }

  void retire() {
    retired = true;
    thread.interrupt();
  }

  /** Retires this worker if its handler has run for this long, and returns what it was given. */
  @Nullable Delivery abandonAfter(Duration limit) {
    Call running = call.get();
    if (running == null || System.nanoTime() - running.startedNanos() < limit.toNanos()) {
      return null;
    }
    Throwable overrun = new TimeoutException("the handler overran");
    overrun.setStackTrace(thread.getStackTrace());
    synchronized (this) {
      if (!call.compareAndSet(running, null)) {
        return null;
      }
      retire();
    }
    return running.delivery().withOverrun(overrun);
  }

  @Override
  public <T> T time(Callable<T> code) throws Exception {
    call.set(new Call(requireNonNull(inHand), System.nanoTime()));
    try {
      return code.call();
    } finally {
      synchronized (this) {
        call.set(null);
        if (!retired) {
          Thread.interrupted(); // A handler's own interrupt must not end this thread's waits.
        }
      }
    }
  }

  private void run() {
    while (!retired) {
      try {
        work(source.take());
      } catch (InterruptedException retiredOrStray) {
        progress.outageOver();
      }
    }
  }

  private void work(Delivery delivery) {
    Backoff backoff = new Backoff();
    while (delivery.isHeld() && !retired) {
      try {
        inHand = delivery;
        Outcome outcome = outcome(delivery);
        if (!retired) {
          sink.accept(requireNonNull(inHand), outcome);
        }
        break;
      } catch (UnavailableException e) {
        progress.outage(e);
        Threads.sleep(backoff.next());
        Thread.interrupted();
      }
    }
    inHand = null;
    progress.outageOver();
  }

  private Outcome outcome(Delivery delivery) {
    Store<H> store = handling.store();
    String id = "";
    try {
      Message message = identify(delivery);
      id = message.id();
      if (delivery.overrun() != null) {
        throw delivery.overrun();
      }
      H ready = handlerFor(delivery.session());
      long started = System.nanoTime();
      try {
        return store.process(ready, message, this);
      } finally {
        progress.handled(System.nanoTime() - started);
      }
    } catch (Throwable failure) {
      Optional<UnavailableException> outage =
          Causes.of(failure, UnavailableException.class).findFirst();
      if (outage.isPresent() && !Causes.include(failure, DoNotRetryException.class)) {
        throw outage.get();
      }
      // A duplicate may fail just because its effect has happened. And if the store is down, which
      // may be what the handler met, this throws and no retry is used up.
      return !retired && !id.isEmpty() && store.isRecorded(id)
          ? Outcome.Plain.DUPLICATE
          : new Outcome.Failed(failure);
    }
  }

  private Message identify(Delivery delivery) {
    Function<Message, @Nullable String> key = handling.key();
    Delivery identified =
        key == null
            ? delivery
            : delivery.withId(requireNonNullElse(key.apply(delivery.message()), ""));
    inHand = identified;
    if (handling.store().needsId()) {
      requireUsable(identified.message().id());
    }
    return identified.message();
  }

  private static void requireUsable(String id) {
    if (id.isBlank()) {
      throw new DoNotRetryException(
          "the message has no id, so a duplicate could not be told from it");
    }
    if (id.length() > LONGEST_ID) {
      throw new DoNotRetryException(
          "the message's id is longer than " + LONGEST_ID + " characters");
    }
    // Decoding turns different binary ids into one text, and the second would be skipped.
    if (id.contains("\uFFFD")) {
      throw new DoNotRetryException("the message's id is not UTF-8 text");
    }
  }

  private H handlerFor(Session session) {
    if (handler == null || !session.equals(handlerSession)) {
      try {
        handler = requireNonNull(handling.factory().get(), "it returned null");
      } catch (RuntimeException e) {
        throw new UnavailableException("the handler's factory failed: " + e, e);
      }
      handlerSession = session;
    }
    return handler;
  }
}

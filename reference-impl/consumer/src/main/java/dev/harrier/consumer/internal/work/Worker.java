package dev.harrier.consumer.internal.work;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.Store;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One handler thread. It finds each delivery's outcome, and waits out a store that is down. */
final class Worker<H> implements Store.Stopwatch, Mates.Runner {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  private final Handling<H> handling;
  private final Progress progress;
  private final BlockingDeque<Delivery> source;
  private final BiConsumer<Delivery, Outcome> sink;
  private final Thread thread = Threads.named("handler").newThread(this::run);

  /** Whoever takes this out, the worker or the watchdog, decides what becomes of the delivery. */
  private final AtomicReference<@Nullable Call> call = new AtomicReference<>();

  private volatile boolean retired;
  private volatile @Nullable Delivery inHand;

  // Owned by the worker's thread.
  private @Nullable Delivery reserved;
  private @Nullable H handler;
  private @Nullable Session handlerSession;

  private record Call(Delivery delivery, long startedNanos) {}

  Worker(
      Handling<H> handling,
      Progress progress,
      BlockingDeque<Delivery> source,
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

  @Override
  public void time(Delivery delivery, Callable<?> code) throws Exception {
    inHand = delivery;
    time(code);
  }

  @Override
  public @Nullable String reserveNext() {
    // A key function is the application's code, which must not run in another message's time.
    reserved = retired || handling.key() != null ? null : source.poll();
    if (reserved != null
        && reserved.overrun() == null
        && Ids.problem(reserved.message().id()) == null) {
      return reserved.message().id();
    }
    return null;
  }

  /** Gives back all that it has kept for its next message. */
  private void pause() {
    handling.store().pause();
    if (reserved != null) {
      source.addFirst(reserved);
      reserved = null;
    }
  }

  @Override
  public boolean isRetired() {
    return retired;
  }

  private void run() {
    try {
      while (!retired) {
        try {
          Delivery next = next();
          int size = next.alone() || source.isEmpty() ? 1 : handling.store().groupSize();
          if (size == 1) {
            work(next);
          } else {
            share(next, size);
          }
        } catch (InterruptedException retiredOrStray) {
          LOG.trace("The wait for a message was interrupted");
        }
      }
    } finally {
      pause();
    }
  }

  private Delivery next() throws InterruptedException {
    Delivery next = reserved != null ? reserved : source.poll();
    reserved = null;
    if (next != null) {
      return next;
    }
    pause();
    return source.take();
  }

  /** Handles the delivery together with those that are waiting now. */
  private void share(Delivery first, int size) {
    inHand = first;
    List<Delivery> group = gather(first, size);
    Mates mates = new Mates(group, this, source, sink);
    long started = System.nanoTime();
    try {
      if (group.size() > 1) {
        handling.store().processAll(handlerFor(first.session()), mates);
        progress.handled((System.nanoTime() - started) / group.size());
      }
    } catch (RuntimeException | Error e) {
      LOG.debug("A group failed, and its messages will run again alone", e);
    } finally {
      mates.close();
      inHand = null;
    }
  }

  /** Stops at the first that cannot join, and puts that one back. */
  private List<Delivery> gather(Delivery first, int size) {
    List<Delivery> group = new ArrayList<>();
    for (Delivery next = first; next != null; next = group.size() < size ? source.poll() : null) {
      if (next.alone() || !next.session().equals(first.session())) {
        source.addFirst(next);
        break;
      }
      try {
        Delivery keyed = Ids.keyed(next, handling.key());
        Ids.requireUsable(keyed.message().id());
        group.add(keyed);
      } catch (RuntimeException | Error countedWhenAlone) {
        source.addFirst(next.toRunAlone());
        break;
      }
    }
    return first.isHeld() ? group : List.of();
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
        pause();
        Threads.sleep(backoff.next());
        Thread.interrupted();
      } catch (RuntimeException | Error e) {
        // Nobody else knows of the delivery, so it would be held for as long as its channel.
        LOG.error("Message {} cannot be settled, and goes back", delivery.message().id(), e);
        Threads.sleep(backoff.next());
        delivery.session().handBack(delivery.tag());
        break;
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
    Delivery identified = Ids.keyed(delivery, handling.key());
    inHand = identified;
    if (handling.store().needsId()) {
      Ids.requireUsable(identified.message().id());
    }
    return identified.message();
  }

  private H handlerFor(Session session) {
    if (handler == null || !session.equals(handlerSession)) {
      try {
        handler = requireNonNull(handling.factory().get(), "it returned null");
      } catch (RuntimeException e) {
        throw new UnavailableException(
            Secrets.hide("the handler's factory failed: " + e), Secrets.ifHarmless(e));
      }
      handlerSession = session;
    }
    return handler;
  }
}

package dev.harrier.consumer.internal.work;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.InboxStore;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.TransactionalStore;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Threads;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One handler thread. It finds each delivery's outcome, and waits out a store that is down. */
final class Worker<H> {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  private static final Executor SOON =
      CompletableFuture.delayedExecutor(100, MILLISECONDS, Runnable::run);

  private final HandlerConfig<H> handling;
  private final WorkStats progress;
  private final BlockingDeque<Delivery> source;
  private final BiConsumer<Delivery, Outcome> sink;
  private final Thread thread = Threads.named("handler").newThread(this::run);

  final HandlerCall call = new HandlerCall(thread);

  private volatile @Nullable Delivery inHand;

  // Owned by the worker's thread.
  private @Nullable Delivery reserved;
  private @Nullable H handler;
  private @Nullable ConsumerChannel handlerChannel;

  Worker(
      HandlerConfig<H> handling,
      WorkStats progress,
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

  /** Takes the next message early, so that its record can go with the present one's commit. */
  private @Nullable String reserveNext() {
    // A key function is the application's code, which must not run in another message's time.
    reserved = call.isRetired() || handling.key() != null ? null : source.poll();
    if (reserved != null
        && reserved.overrun() == null
        && MessageIds.problem(reserved.message().id()) == null) {
      return reserved.message().id();
    }
    return null;
  }

  /** Gives back all that it has kept for its next message. */
  private void pause() {
    if (handling.store() instanceof TransactionalStore<H> store) {
      store.releaseConnection();
    }
    if (reserved != null) {
      source.addFirst(reserved);
      reserved = null;
    }
  }

  private void run() {
    try {
      while (!call.isRetired()) {
        try {
          Delivery next = next();
          if (handling.store() instanceof TransactionalStore<H> store
              && !next.alone()
              && !source.isEmpty()
              && store.batchSize() > 1) {
            workInBatch(next, store);
          } else {
            work(next);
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
  private void workInBatch(Delivery first, TransactionalStore<H> store) {
    inHand = first;
    List<Delivery> deliveries = DeliveryBatch.gather(first, store.batchSize(), source, handling);
    DeliveryBatch batch = new DeliveryBatch(deliveries, call, source, this::finish);
    long started = System.nanoTime();
    try {
      if (deliveries.size() > 1) {
        store.processBatch(handlerFor(first.channel()), batch);
        progress.handled((System.nanoTime() - started) / deliveries.size(), deliveries.size());
      }
    } catch (RuntimeException | Error e) {
      LOG.debug("A batch failed, and its messages will run again alone", e);
    } finally {
      batch.close();
      inHand = null;
    }
  }

  private void finish(Delivery delivery, Outcome outcome) {
    if (outcome == Outcome.Plain.CLAIMED_ELSEWHERE) {
      SOON.execute(() -> source.add(delivery));
      return;
    }
    if (delivery.overrun() == null) {
      progress.returned.increment();
    }
    sink.accept(delivery, outcome);
  }

  private void work(Delivery delivery) {
    Backoff backoff = new Backoff();
    while (delivery.isHeld() && !call.isRetired()) {
      try {
        inHand = delivery;
        Outcome outcome = outcome(delivery);
        if (!call.isRetired()) {
          finish(requireNonNull(inHand), outcome);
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
        delivery.channel().handBack(delivery.tag());
        break;
      }
    }
    inHand = null;
    progress.outageOver();
  }

  private Outcome outcome(Delivery delivery) {
    InboxStore<H> store = handling.store();
    String id = "";
    try {
      Message message = identify(delivery);
      id = message.id();
      if (delivery.overrun() != null) {
        throw delivery.overrun();
      }
      H ready = handlerFor(delivery.channel());
      long started = System.nanoTime();
      try {
        Outcome outcome = store.process(ready, message, this::time);
        return outcome instanceof Outcome.Uncommitted open
            ? open.commit(open.canBeginNext() ? reserveNext() : null)
            : outcome;
      } finally {
        progress.handled(System.nanoTime() - started, 1);
      }
    } catch (Throwable failure) {
      Optional<UnavailableException> outage =
          Causes.of(failure, UnavailableException.class).findFirst();
      if (outage.isPresent() && !Causes.include(failure, DoNotRetryException.class)) {
        throw outage.get();
      }
      // A duplicate may fail just because its effect has happened. And if the store is down, which
      // may be what the handler met, this throws and no retry is used up.
      return !call.isRetired() && !id.isEmpty() && store.isRecorded(id)
          ? Outcome.Plain.DUPLICATE
          : new Outcome.Failed(failure);
    }
  }

  private <T> T time(Callable<T> code) throws Exception {
    return call.time(requireNonNull(inHand), code);
  }

  private Message identify(Delivery delivery) {
    Delivery identified = MessageIds.keyed(delivery, handling.key());
    inHand = identified;
    if (handling.store().keepsRecords()) {
      MessageIds.requireUsable(identified.message().id());
    }
    return identified.message();
  }

  private H handlerFor(ConsumerChannel channel) {
    if (handler == null || !channel.equals(handlerChannel)) {
      try {
        handler = requireNonNull(handling.factory().get(), "it returned null");
      } catch (RuntimeException e) {
        throw new UnavailableException(
            Secrets.hide("the handler's factory failed: " + e), Secrets.ifHarmless(e));
      }
      handlerChannel = channel;
    }
    return handler;
  }
}

package dev.harrier.consumer.internal.work;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.InboxStore;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.TransactionFailure;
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
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One handler thread. It finds each delivery's outcome, and waits out a store that is down. */
final class Worker<H> {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  /** How often in a row a transaction may fail as in an outage before its message is blamed. */
  private static final int TRANSACTION_TRIES = 5;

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

  StackTraceElement[] stackTrace() {
    return thread.getStackTrace();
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
    if (outcome instanceof Outcome.ClaimedElsewhere claimed) {
      Delivery waiting = delivery.waitingForClaim(claimed.longestHold());
      if (requireNonNull(waiting.claimBy()).passed()) {
        sink.accept(
            delivery,
            new Outcome.Failed(new TimeoutException("a handler that is stuck holds its claim")));
      } else {
        SOON.execute(() -> source.add(waiting));
      }
      return;
    }
    if (delivery.overrun() == null) {
      progress.returned.increment();
    }
    sink.accept(delivery, outcome);
  }

  private void work(Delivery delivery) {
    Backoff backoff = new Backoff();
    int failedTransactions = 0;
    inHand = delivery;
    while (mayStart(delivery)) {
      try {
        Outcome outcome = outcome(delivery, failedTransactions + 1 >= TRANSACTION_TRIES);
        if (!call.isRetired()) {
          finish(requireNonNull(inHand), outcome);
        }
        break;
      } catch (UnavailableException e) {
        failedTransactions = e instanceof TransactionFailure ? failedTransactions + 1 : 0;
        progress.outage(e);
        pause();
        Threads.sleep(backoff.next());
        Thread.interrupted();
      } catch (RuntimeException | Error e) {
        failUnexpectedly(delivery, e);
        break;
      }
    }
    inHand = null;
    progress.outageOver();
  }

  /**
   * The broker delivers again all that a dead connection held, and a dead connection looks open for
   * seconds. With no inbox to stop the repeats, a handler starts only if the broker was just heard.
   */
  private boolean mayStart(Delivery delivery) {
    if (!handling.store().keepsRecords()) {
      delivery.channel().link().awaitSignOfLife();
    }
    return delivery.isHeld() && !call.isRetired();
  }

  /** Nobody else knows of the delivery, so it must not be left unsettled. */
  private void failUnexpectedly(Delivery delivery, Throwable cause) {
    try {
      finish(delivery, new Outcome.Failed(cause));
    } catch (RuntimeException | Error e) {
      delivery.channel().skip(delivery.tag());
      LOG.error("Message {} cannot be settled, and goes back", delivery.message().id(), e);
    }
  }

  private Outcome outcome(Delivery delivery, boolean lastTransaction) {
    InboxStore<H> store = handling.store();
    String id = "";
    try {
      // An overrun before the key was known was the key function's own.
      if (delivery.overrun() == null || delivery.keyed() || handling.key() == null) {
        id = identify(delivery);
      }
      if (delivery.overrun() != null) {
        throw delivery.overrun();
      }
      return handle(handlerFor(delivery.channel()), requireNonNull(inHand).message());
    } catch (Throwable failure) {
      Optional<UnavailableException> outage =
          Causes.of(failure, UnavailableException.class)
              .findFirst()
              .filter(e -> !(lastTransaction && e instanceof TransactionFailure));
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

  private Outcome handle(H ready, Message message) throws Exception {
    long started = System.nanoTime();
    boolean outage = false;
    try {
      Outcome outcome = handling.store().process(ready, message, this::time);
      return outcome instanceof Outcome.Uncommitted open
          ? open.commit(open.canBeginNext() ? reserveNext() : null)
          : outcome;
    } catch (UnavailableException e) {
      outage = true; // The wait for a store that is down says nothing of the handler's pace.
      throw e;
    } finally {
      if (!outage) {
        progress.handled(System.nanoTime() - started, 1);
      }
    }
  }

  private <T> T time(Callable<T> code) throws Exception {
    return call.time(requireNonNull(inHand), code);
  }

  private String identify(Delivery delivery) throws Exception {
    Delivery keyed =
        handling.key() == null
            ? delivery
            : call.time(delivery, () -> MessageIds.keyed(delivery, handling.key()));
    if (call.isRetired()) {
      throw new InterruptedException("the key function was given up on");
    }
    inHand = keyed;
    String problem =
        handling.store().keepsRecords() ? MessageIds.problem(keyed.message().id()) : null;
    if (problem != null) {
      progress.unusableId();
      throw new DoNotRetryException(problem);
    }
    return keyed.message().id();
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

package dev.harrier.consumer.internal.work;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.TransactionFailure;
import dev.harrier.consumer.internal.inbox.TransactionalStore;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Threads;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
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

  final HandlerCall call;

  private final Lookahead lookahead;
  private final MessageProcessor<H> processor;
  private volatile boolean busy;

  Worker(
      HandlerConfig<H> handling,
      WorkStats progress,
      BlockingDeque<Delivery> source,
      BiConsumer<Delivery, Outcome> sink) {
    this.handling = handling;
    this.progress = progress;
    this.source = source;
    this.sink = sink;
    call = new HandlerCall(thread, handling.interceptors());
    lookahead = new Lookahead(handling, source);
    processor = new MessageProcessor<>(handling, progress, call, lookahead);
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
    return busy;
  }

  private void run() {
    try {
      while (!call.isRetired()) {
        try {
          Delivery next = lookahead.next();
          busy = true;
          if (handling.store() instanceof TransactionalStore<H> store
              && !next.alone()
              && !source.isEmpty()
              && store.batchSize() > 1) {
            workInBatch(next, store);
          } else {
            work(next);
          }
          busy = false;
        } catch (InterruptedException retiredOrStray) {
          LOG.trace("The wait for a message was interrupted");
        }
      }
    } finally {
      lookahead.release();
    }
  }

  /** Handles the delivery together with those that are waiting now. */
  private void workInBatch(Delivery first, TransactionalStore<H> store) {

    List<Delivery> deliveries = DeliveryBatch.gather(first, store.batchSize(), source, handling);
    DeliveryBatch batch = new DeliveryBatch(deliveries, call, source, this::finish);
    long started = System.nanoTime();
    try {
      if (deliveries.size() > 1) {
        store.processBatch(processor.handlerFor(first.channel()), batch);
        progress.handled((System.nanoTime() - started) / deliveries.size(), deliveries.size());
      }
    } catch (RuntimeException | Error e) {
      LOG.debug("A batch failed, and its messages will run again alone", e);
    } finally {
      batch.close();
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

    while (mayStart(delivery)) {
      try {
        MessageProcessor.Result result =
            processor.attempt(delivery, failedTransactions + 1 >= TRANSACTION_TRIES);
        if (!call.isRetired()) {
          finish(result.delivery(), result.outcome());
        }
        break;
      } catch (UnavailableException e) {
        failedTransactions = e instanceof TransactionFailure ? failedTransactions + 1 : 0;
        progress.outage(e);
        lookahead.release();
        Threads.sleep(backoff.next());
        Thread.interrupted();
      } catch (RuntimeException | Error e) {
        failUnexpectedly(delivery, e);
        break;
      }
    }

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

  /** Only this worker has the delivery, so it would stay unacknowledged unless settled here. */
  private void failUnexpectedly(Delivery delivery, Throwable cause) {
    try {
      finish(delivery, new Outcome.Failed(cause));
    } catch (RuntimeException | Error e) {
      delivery.turn().abandon();
      delivery.channel().skip(delivery.tag());
      LOG.error("Message {} cannot be settled, and goes back", delivery.message().id(), e);
    }
  }
}

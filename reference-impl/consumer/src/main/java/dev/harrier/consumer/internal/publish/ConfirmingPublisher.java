package dev.harrier.consumer.internal.publish;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.rabbitmq.client.AMQP;
import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.Publisher;
import dev.harrier.consumer.Receipt;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.Connector;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/** Assigns ids, bounds the pending publishes, and hands out receipts. Thread-safe. */
public final class ConfirmingPublisher implements Publisher {
  private static final int PERSISTENT = 2;

  private final Connector connector;
  private final Destination destination;
  private final Confirms confirms;
  private final Semaphore window;
  private final PendingPublishes pending;
  private final ChannelWriter writer;

  /** Keeps callers' callbacks off the thread that reads the socket. */
  private final Executor receipts = Threads.serial("receipts");

  private volatile boolean closed;

  ConfirmingPublisher(Connector connector, Destination destination, Confirms confirms) {
    this.connector = connector;
    this.destination = destination;
    this.confirms = confirms;
    window = new Semaphore(confirms.window(), true);
    pending = new PendingPublishes(confirms, this::end);
    writer = new ChannelWriter(connector, destination.exchange(), pending);
  }

  @Override
  public CompletableFuture<Receipt> publishAsync(Outgoing message) {
    return publishAsItIs(withDefaults(message));
  }

  @Override
  public Receipt publish(Outgoing message) {
    return submit(pendingFor(withDefaults(message)), true).join();
  }

  /** The writer is woken only once the window is full, so that no batch leaves half empty. */
  @Override
  public List<Receipt> publishAll(List<Outgoing> messages) {
    List<CompletableFuture<Receipt>> results = new ArrayList<>();
    try {
      for (Outgoing message : messages) {
        results.add(enqueue(pendingFor(withDefaults(message)), true));
        if (confirms.batched() && results.size() % confirms.window() == 0) {
          writer.wake();
          results
              .subList(results.size() - confirms.window(), results.size())
              .forEach(CompletableFuture::join);
        }
      }
    } finally {
      writer.wake();
    }
    return results.stream().map(CompletableFuture::join).toList();
  }

  /** Publishes without assigning an id. */
  public CompletableFuture<Receipt> publishAsItIs(Outgoing message) {
    return submit(pendingFor(message), false);
  }

  /** See {@link Publishers#attempt}. The destination must be on this publisher's exchange. */
  CompletableFuture<Receipt> attempt(Destination to, Outgoing message) {
    return submit(new PendingPublish(to, message, Deadline.after(confirms.deadline()), true), true);
  }

  @Override
  public Optional<String> blockedBy() {
    return Optional.ofNullable(connector.peek()).flatMap(AmqpConnection::blockedBy);
  }

  private CompletableFuture<Receipt> submit(PendingPublish publish, boolean onlyWaits) {
    CompletableFuture<Receipt> result = enqueue(publish, onlyWaits);
    writer.wake();
    return result;
  }

  private PendingPublish pendingFor(Outgoing message) {
    return new PendingPublish(destination, message, Deadline.after(confirms.deadline()), false);
  }

  /**
   * A caller that only waits gets the future that the receipts' thread does not complete. Otherwise
   * a blocking publish from a receipt's callback would wait for its own thread.
   */
  private CompletableFuture<Receipt> enqueue(PendingPublish publish, boolean onlyWaits) {
    try {
      if (closed || !awaitRoom(publish.deadline)) {
        String reason = closed ? "the broker was closed" : "the window stayed full. " + obstacle();
        return CompletableFuture.completedFuture(publish.failed(reason.strip()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return CompletableFuture.completedFuture(publish.failed("the caller was interrupted"));
    }
    CompletableFuture<Receipt> result =
        onlyWaits ? publish.receipt : publish.receipt.thenApplyAsync(receipt -> receipt, receipts);
    pending.add(publish);
    if (closed) {
      pending.failWaiting("the broker was closed");
    }
    return result;
  }

  private boolean awaitRoom(Deadline deadline) throws InterruptedException {
    if (window.tryAcquire(0, NANOSECONDS)) {
      return true;
    }
    writer.wake(); // What fills the window may not have been sent yet.
    return window.tryAcquire(deadline.remainingNanos(), NANOSECONDS);
  }

  /** Gives a message a random id and makes it persistent, unless its properties say otherwise. */
  public static Outgoing withDefaults(Outgoing message) {
    AMQP.BasicProperties given = message.properties();
    AMQP.BasicProperties.Builder properties = given.builder();
    if (given.getMessageId() == null || given.getMessageId().isBlank()) {
      properties.messageId(UUID.randomUUID().toString());
    }
    if (given.getDeliveryMode() == null) {
      properties.deliveryMode(PERSISTENT);
    }
    return new Outgoing(properties.build(), message.body());
  }

  private void end(PendingPublish publish, Receipt receipt) {
    window.release();
    publish.receipt.complete(receipt);
  }

  private String obstacle() {
    if (connector.peek() == null) {
      return "There is no connection: " + connector.failure().getMessage();
    }
    return blockedBy().map(reason -> "The broker blocks publishing: " + reason).orElse("");
  }

  void tick() {
    pending.expire(this::obstacle);
    writer.tick();
  }

  boolean isIdle() {
    return window.availablePermits() == confirms.window();
  }

  void close() {
    closed = true;
    pending.channelLost(pending.epoch(), "the broker was closed", false);
    pending.failWaiting("the broker was closed");
  }
}

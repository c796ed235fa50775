package dev.harrier.consumer.internal.work;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.retry.MessageCopies;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.ThisProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One AMQP channel of a consumer. A delivery belongs to its channel, so its tag can never be sent
 * on a later one. Only the consumer's own thread subscribes; any thread may settle.
 */
public final class ConsumerChannel {
  private static final Logger LOG = LoggerFactory.getLogger(ConsumerChannel.class);

  private final String queue;
  private final AmqpConnection link;
  private final Channel amqp;
  private final Receiver receiver = new Receiver();
  private final Consumer<Delivery> sink;
  private final Runnable onChange;
  private final AckLedger ledger = new AckLedger();

  /** Keeps frames in the ledger's order: a late single ack after a multiple one is an error. */
  private final Object sending = new Object();

  private final AtomicReference<@Nullable String> tag = new AtomicReference<>();
  private volatile int prefetch;
  private long carriedOver;
  private volatile boolean holdingAcks;
  private volatile boolean retiring;
  private volatile boolean cancelledByBroker;
  private volatile @Nullable String endedFor;

  // Guarded by the committer's lock.
  private long oldestUnfinished;
  private long blockedSinceNanos;

  /** {@code onChange} is called, and must not block, when the subscription may need attention. */
  public ConsumerChannel(
      String queue, AmqpConnection link, Consumer<Delivery> sink, Runnable onChange)
      throws IOException {
    this.queue = queue;
    this.link = link;
    amqp = link.openChannel();
    this.sink = sink;
    this.onChange = onChange;
    // Without this, a delivery that crossed a cancel would end the whole connection.
    amqp.setDefaultConsumer(receiver);
    amqp.addShutdownListener(cause -> onChange.run());
  }

  public AmqpConnection link() {
    return link;
  }

  public boolean isOpen() {
    return endedFor == null && amqp.isOpen() && link.isOpen();
  }

  /** The subscription's prefetch, or 0 if there is no subscription. */
  public int prefetch() {
    return tag.get() != null && isOpen() ? prefetch : 0;
  }

  public int unfinished() {
    return isOpen() ? ledger.unfinished() : 0;
  }

  /** Whether an earlier subscription's deliveries are unfinished. They add to the prefetch. */
  public boolean holdsCarryOver() {
    return ledger.firstUnfinished() <= carriedOver;
  }

  String queue() {
    return queue;
  }

  long unfinishedBytes() {
    return ledger.unfinishedBytes();
  }

  public Duration longestHeld() {
    return ledger.longestHeld();
  }

  /** Whether it takes no more deliveries, and is to be closed once it has finished those it has. */
  public boolean isRetiring() {
    return retiring;
  }

  public boolean wasCancelledByBroker() {
    return cancelledByBroker;
  }

  public void retire() {
    retiring = true;
    onChange.run();
  }

  /** Retires the channel, whose closing then returns this delivery to its place in the queue. */
  void skip(long deliveryTag) {
    ledger.skip(deliveryTag);
    retire();
  }

  public long received() {
    return ledger.highest();
  }

  public String lossReason() {
    if (!link.isOpen()) {
      return "lost the connection: " + link.lossReason();
    }
    ShutdownSignalException cause = amqp.getCloseReason();
    return "lost the channel: " + (cause == null ? endedFor : AmqpErrors.describe(cause));
  }

  /**
   * Replaces any subscription, as a running one ignores a new prefetch. What is held stays held.
   */
  public void subscribe(int newPrefetch) throws IOException {
    cancel();
    carriedOver = ledger.highest();
    releaseAcks();
    String newTag = ThisProcess.uniqueName();
    amqp.basicQos(newPrefetch);
    prefetch = newPrefetch;
    tag.set(newTag);
    amqp.basicConsume(queue, false, newTag, receiver);
  }

  public void cancel() throws IOException {
    String old = tag.getAndSet(null);
    try {
      if (old != null) {
        amqp.basicCancel(old);
      }
    } catch (IOException e) {
      if (!amqp.isOpen()) {
        throw e;
      }
      LOG.debug("The broker cancelled {} first", old, e);
    }
  }

  /** Returns once the broker has read everything sent on this channel so far. */
  public void roundTrip() throws IOException {
    amqp.rpc(new AMQP.Channel.Flow.Builder().active(true).build());
  }

  /**
   * Holds back all acks but those of {@link #sendAcks}, and waits for the deliveries that earlier
   * acks have made room for. A quorum queue marks as redelivered any that a cancel overtakes.
   */
  public void quiesce(Duration atMost) {
    holdingAcks = true;
    Deadline.after(atMost).await(() -> ledger.unacknowledged() >= prefetch());
  }

  /** Undoes {@link #quiesce}. */
  public void releaseAcks() {
    holdingAcks = false;
    flush();
  }

  void finish(long deliveryTag) {
    ledger.finish(deliveryTag);
    if ((holdingAcks || retiring || tag.get() == null) && ledger.unfinished() <= 1) {
      onChange.run();
    }
  }

  /** The latest subscription's prefetch, even if it has ended. */
  int limit() {
    return prefetch;
  }

  /**
   * Sends the one ack that covers everything before the first unfinished delivery. Those that
   * finished ahead of it need an ack each, and get it once it has been first for this long.
   *
   * @return whether they did
   */
  boolean flushInOrder(Duration delay) {
    long first = ledger.firstUnfinished();
    long now = System.nanoTime();
    if (first != oldestUnfinished) {
      oldestUnfinished = first;
      blockedSinceNanos = now;
    }
    boolean outOfOrder = now - blockedSinceNanos >= delay.toNanos();
    if (!holdingAcks) {
      sendAcks(outOfOrder);
    }
    return outOfOrder;
  }

  void flush() {
    if (!holdingAcks) {
      sendAcks(true);
    }
  }

  /** Acknowledges what is finished. A failure ends this channel and no other. */
  public void sendAcks(boolean outOfOrder) {
    synchronized (sending) {
      if (endedFor != null) {
        return; // After a nack that failed, a multiple ack would cover its message.
      }
      try {
        for (AckLedger.Ack ack : ledger.take(outOfOrder)) {
          amqp.basicAck(ack.tag(), ack.multiple());
        }
      } catch (IOException | ShutdownSignalException e) {
        settlingFailed(e);
      }
    }
  }

  void handBack(long deliveryTag) {
    synchronized (sending) {
      try {
        if (ledger.withdraw(deliveryTag)) {
          amqp.basicNack(deliveryTag, false, true);
        }
      } catch (IOException | ShutdownSignalException e) {
        settlingFailed(e);
      }
    }
  }

  private void settlingFailed(Exception e) {
    LOG.debug("Settling on {} failed, so the broker will deliver again", queue, e);
    endedFor = "settling failed: " + AmqpErrors.describe(e);
  }

  /** The broker requeues whatever is unsettled. */
  public void close() {
    endedFor = "closed";
    AmqpConnection.close(amqp);
  }

  /** Runs on the thread that reads the connection, so it must never block. */
  private final class Receiver extends DefaultConsumer {
    Receiver() {
      super(null);
    }

    @Override
    public void handleDelivery(
        String consumerTag, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
      long deliveryTag = envelope.getDeliveryTag();
      long bytes = Delivery.bytesOf(body) + Delivery.bytesOf(properties.getHeaders());
      ledger.received(deliveryTag, bytes);
      try {
        sink.accept(
            new Delivery(
                ConsumerChannel.this,
                deliveryTag,
                MessageCopies.read(queue, envelope, properties, body),
                bytes));
      } catch (RuntimeException | Error e) {
        skip(deliveryTag); // The client would swallow the error, and the message be held for ever.
        LOG.error("A delivery from {} could not be taken in, and goes back", queue, e);
      }
      if (prefetch == 1) {
        onChange.run();
      }
    }

    @Override
    public void handleCancel(String consumerTag) {
      if (consumerTag.equals(tag.get())) {
        cancelledByBroker = true;
        retiring = true;
        tag.set(null);
      }
      onChange.run();
    }
  }
}

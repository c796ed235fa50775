package com.example.shipping;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ships orders in batches, and settles each batch with one multiple ack. */
public final class BatchConsumer {
  private static final Logger LOG = LoggerFactory.getLogger(BatchConsumer.class);
  private static final int BATCH_SIZE = 20;
  private static final int LINGER_MILLIS = 200;

  private BatchConsumer() {}

  public static void main(String[] arguments) throws Exception {
    BlockingQueue<Delivery> received = new LinkedBlockingQueue<>();
    Channel channel = Broker.openChannel(BATCH_SIZE);
    channel.basicConsume(
        System.getenv("QUEUE"),
        false,
        (consumer, order) -> received.add(order),
        consumer -> System.exit(1));
    while (true) {
      List<Delivery> batch = nextBatch(received);
      Warehouse.ship(batch.stream().map(order -> order.getProperties().getMessageId()).toList());
      try {
        channel.basicAck(batch.get(batch.size() - 1).getEnvelope().getDeliveryTag(), true);
      } catch (ShutdownSignalException e) {
        LOG.warn("The ack was not sent, so the batch will come again: {}", e.getMessage());
      }
    }
  }

  /** A batch ends when it is full, or when orders pause. */
  private static List<Delivery> nextBatch(BlockingQueue<Delivery> received)
      throws InterruptedException {
    List<Delivery> batch = new ArrayList<>();
    Delivery next = received.take();
    while (next != null) {
      batch.add(next);
      next = batch.size() < BATCH_SIZE ? received.poll(LINGER_MILLIS, MILLISECONDS) : null;
    }
    return batch;
  }
}

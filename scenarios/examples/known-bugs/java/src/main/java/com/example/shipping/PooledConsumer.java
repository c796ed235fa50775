package com.example.shipping;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ships each order on a thread of a pool, and then acks it. */
public final class PooledConsumer {
  private static final Logger LOG = LoggerFactory.getLogger(PooledConsumer.class);
  private static final int THREADS = 20;

  private PooledConsumer() {}

  public static void main(String[] arguments) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    Channel channel = Broker.openChannel(THREADS);
    channel.basicConsume(
        System.getenv("QUEUE"),
        false,
        (consumer, order) -> pool.execute(() -> handle(channel, order)),
        consumer -> System.exit(1));
  }

  private static void handle(Channel channel, Delivery order) {
    try {
      Warehouse.ship(List.of(order.getProperties().getMessageId()));
      channel.basicAck(order.getEnvelope().getDeliveryTag(), false);
    } catch (ShutdownSignalException e) {
      LOG.warn("The ack was not sent, so the order will come again: {}", e.getMessage());
    } catch (IOException | InterruptedException e) {
      LOG.error("Cannot go on", e);
      System.exit(1);
    }
  }
}

package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.DeliverCallback;
import java.io.IOException;

/**
 * The textbook consumer: work once, then ack. It is sound until something happens that it has no
 * code for, such as a queue that drops what expires.
 */
public final class Plain {
  static final int PREFETCH = 20;

  private Plain() {}

  public static void main(String[] arguments) throws Exception {
    subscribe(Env.factory().newConnection(), new Work());
  }

  static void subscribe(Connection connection, Work work) throws IOException {
    Channel channel = open(connection);
    consume(
        channel,
        (tag, delivery) -> {
          work.applyOnce(delivery);
          channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        });
  }

  static Channel open(Connection connection) throws IOException {
    Channel channel = connection.createChannel();
    channel.basicQos(PREFETCH);
    return channel;
  }

  static void consume(Channel channel, DeliverCallback handler) throws IOException {
    channel.basicConsume(Env.queue(), false, handler, tag -> {});
    System.out.println("Consuming " + Env.queue());
  }
}

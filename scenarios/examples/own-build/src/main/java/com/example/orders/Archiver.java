package com.example.orders;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Keeps each order in a new file, and then acks it. */
public final class Archiver {
  private Archiver() {}

  public static void main(String[] args) throws Exception {
    Path archive = Path.of(System.getenv("ARCHIVE"));
    var factory = new ConnectionFactory();
    factory.setUri(System.getenv("AMQP_URL"));
    Channel channel = factory.newConnection().createChannel();
    channel.basicQos(10);
    channel.basicConsume(
        "orders",
        false,
        (tag, order) -> {
          String name = order.getProperties().getMessageId() + "@" + UUID.randomUUID();
          Files.write(archive.resolve(name), order.getBody());
          channel.basicAck(order.getEnvelope().getDeliveryTag(), false);
        },
        tag -> System.exit(1));
  }
}

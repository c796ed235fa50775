package com.example.orders;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.concurrent.TimeoutException;

/** Forwards each order to the warehouse at least once: it acks only after the broker's confirm. */
public final class Forwarder {
  private Forwarder() {}

  public static void main(String[] args) throws Exception {
    var factory = new ConnectionFactory();
    factory.setUri(System.getenv("AMQP_URL"));
    Channel out = factory.newConnection().createChannel();
    out.confirmSelect();
    Channel in = factory.newConnection().createChannel();
    in.basicQos(10);
    in.basicConsume(
        "orders",
        false,
        (tag, order) -> {
          forward(order, out);
          in.basicAck(order.getEnvelope().getDeliveryTag(), false);
        },
        tag -> System.exit(1));
  }

  private static void forward(Delivery order, Channel out) throws IOException {
    out.basicPublish("", "warehouse", order.getProperties(), order.getBody());
    try {
      out.waitForConfirmsOrDie(10_000);
    } catch (InterruptedException | TimeoutException e) {
      throw new IOException("the order was not confirmed", e);
    }
  }
}

package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import java.io.IOException;

/** Handles and settles one delivery. An exception closes the channel, which requeues it. */
interface Handler {
  void handle(Channel channel, Delivery delivery) throws Exception;

  static void ack(Channel channel, Delivery delivery) throws IOException {
    channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
  }

  static void reject(Channel channel, Delivery delivery, boolean requeue) throws IOException {
    channel.basicReject(delivery.getEnvelope().getDeliveryTag(), requeue);
  }
}

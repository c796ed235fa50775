package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;

/** Acks on receipt, to keep the queue short, and works afterwards. */
public final class AckFirst {
  private AckFirst() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Channel channel = Plain.open(Env.factory().newConnection());
    Plain.consume(
        channel,
        (tag, delivery) -> {
          channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
          work.applyOnce(delivery);
        });
  }
}

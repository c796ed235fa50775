package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;

/** Acks after its work, as it should, and assumes that each message comes only once. */
public final class NoDedupe {
  private NoDedupe() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Channel channel = Plain.open(Env.factory().newConnection());
    Plain.consume(
        channel,
        (tag, delivery) -> {
          work.apply(delivery);
          channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        });
  }
}

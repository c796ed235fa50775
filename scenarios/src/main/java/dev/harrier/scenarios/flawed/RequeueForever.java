package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;

/** Hands a failed message back to the queue, however often it has failed before. */
public final class RequeueForever {
  private RequeueForever() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Channel channel = Plain.open(Env.factory().newConnection());
    Plain.consume(
        channel,
        (tag, delivery) -> {
          long deliveryTag = delivery.getEnvelope().getDeliveryTag();
          try {
            work.applyOnce(delivery);
            channel.basicAck(deliveryTag, false);
          } catch (RuntimeException e) {
            System.err.println("Requeueing: " + e);
            channel.basicNack(deliveryTag, false, true);
          }
        });
  }
}

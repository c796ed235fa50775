package dev.harrier.scenarios.flawed;

/** Hands a failed message back to the queue, however often it has failed before. */
public final class RequeueForever {

  private RequeueForever() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Plain.consume(
        Env.factory().newConnection(),
        (channel, delivery) -> {
          try {
            work.applyOnce(delivery);
            Handler.ack(channel, delivery);
          } catch (RuntimeException e) {
            System.err.println("Requeueing: " + e);
            channel.basicNack(delivery.getEnvelope().getDeliveryTag(), false, true);
          }
        });
  }
}

package dev.harrier.scenarios.flawed;

/** Acks on receipt, to keep the queue short, and works afterwards. */
public final class AckFirst {

  private AckFirst() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Plain.consume(
        Env.factory().newConnection(),
        (channel, delivery) -> {
          Handler.ack(channel, delivery);
          work.applyOnce(delivery);
        });
  }
}

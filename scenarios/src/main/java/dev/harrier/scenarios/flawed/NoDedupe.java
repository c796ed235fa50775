package dev.harrier.scenarios.flawed;

/** Acks after its work, as it should, and assumes that each message comes only once. */
public final class NoDedupe {

  private NoDedupe() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Plain.consume(
        Env.factory().newConnection(),
        (channel, delivery) -> {
          work.apply(delivery);
          Handler.ack(channel, delivery);
        });
  }
}

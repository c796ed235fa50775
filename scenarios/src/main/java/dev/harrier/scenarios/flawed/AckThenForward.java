package dev.harrier.scenarios.flawed;

/** Acks on receipt, works, and then forwards to NEXT_QUEUE with a confirm. */
public final class AckThenForward {
  private AckThenForward() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          Handler.ack(channel, delivery);
          work.prepare(delivery);
          Output.copy(channel, Env.get("NEXT_QUEUE"), delivery.getProperties(), delivery);
        });
  }
}

package dev.harrier.scenarios.flawed;

/** Takes every failure for the message's fault, and so rejects healthy ones while Redis is away. */
public final class ParksOnOutage {

  private ParksOnOutage() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          try {
            work.applyOnce(delivery);
            Handler.ack(channel, delivery);
          } catch (RuntimeException e) {
            System.err.println("Rejecting: " + e);
            Handler.reject(channel, delivery, false);
          }
        });
  }
}

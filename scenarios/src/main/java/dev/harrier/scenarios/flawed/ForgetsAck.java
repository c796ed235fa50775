package dev.harrier.scenarios.flawed;

/** Logs a failure and settles nothing, so each one uses up a place in its prefetch for good. */
public final class ForgetsAck {

  private ForgetsAck() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          try {
            work.applyOnce(delivery);
            Handler.ack(channel, delivery);
          } catch (IllegalStateException e) {
            System.err.println("Failed: " + e);
          }
        });
  }
}

package dev.harrier.scenarios.flawed;

/** Writes first and validates afterwards, so a message that it rejects has had its effect. */
public final class WritesThenChecks {

  private WritesThenChecks() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          work.appendOnce(delivery.getProperties().getMessageId());
          try {
            work.prepare(delivery);
            Handler.ack(channel, delivery);
          } catch (IllegalStateException e) {
            Handler.reject(channel, delivery, false);
          }
        });
  }
}

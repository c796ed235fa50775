package dev.harrier.scenarios.flawed;

/** Announces each message on the connection that it consumes on, which an alarm then blocks. */
public final class SharedConnection {

  private SharedConnection() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          work.applyOnce(delivery);
          channel.basicPublish("amq.topic", "audit.handled", null, new byte[0]);
          Handler.ack(channel, delivery);
        });
  }
}

package dev.harrier.scenarios.flawed;

/** The first tutorial's consumer: the broker forgets each message as it sends it. */
public final class AutoAck {
  private AutoAck() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Env.factory()
        .newConnection()
        .createChannel()
        .basicConsume(Env.queue(), true, (tag, delivery) -> work.applyOnce(delivery), tag -> {});
  }
}

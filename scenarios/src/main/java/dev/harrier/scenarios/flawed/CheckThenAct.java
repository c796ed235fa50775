package dev.harrier.scenarios.flawed;

/** Looks whether it has seen an id, works, and then notes the id. Two can look at once. */
public final class CheckThenAct {

  private CheckThenAct() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          String key = "seen:" + delivery.getProperties().getMessageId();
          if (!work.redis(jedis -> jedis.exists(key))) {
            work.apply(delivery);
            work.redis(jedis -> jedis.set(key, "done"));
          }
          Handler.ack(channel, delivery);
        });
  }
}

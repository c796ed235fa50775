package dev.harrier.scenarios.flawed;

import java.util.List;

/** Stores each order once, and sends its receipt only if the order was new. */
public final class HalfDone {
  private static final String APPEND_IF_NEW =
      "return redis.call('SET', KEYS[1], 1, 'NX') and redis.call('RPUSH', KEYS[2], ARGV[1]) or 0";

  private HalfDone() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          String id = delivery.getProperties().getMessageId();
          if (work.redis(jedis -> (Long) jedis.eval(APPEND_IF_NEW, Work.keysOf(id), List.of(id)))
              > 0) {
            work.prepare(delivery);
            work.redis(jedis -> jedis.rpush("receipts", id));
          }
          Handler.ack(channel, delivery);
        });
  }
}

package dev.harrier.scenarios.flawed;

import java.util.List;

/** Loads its Redis script at the start, and calls it by its hash. A restart forgets scripts. */
public final class CachedScript {

  private CachedScript() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    String hash = work.redis(jedis -> jedis.scriptLoad(Work.APPEND_ONCE));
    Supervisor.handle(
        (channel, delivery) -> {
          String id = work.prepare(delivery);
          work.redis(jedis -> String.valueOf(jedis.evalsha(hash, Work.keysOf(id), List.of(id))));
          Handler.ack(channel, delivery);
        });
  }
}

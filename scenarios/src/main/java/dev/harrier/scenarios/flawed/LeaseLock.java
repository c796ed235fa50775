package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.ConnectionFactory;
import redis.clients.jedis.BuilderFactory;
import redis.clients.jedis.Protocol.Command;

/** Locks each id for 5 s, and does not ask whether the lock is still its own when it writes. */
public final class LeaseLock {
  private static final int LEASE_SECONDS = 5;

  private LeaseLock() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ConnectionFactory factory = Env.factory();
    factory.setRequestedHeartbeat(5);
    Supervisor.keep(
        factory,
        connection ->
            Plain.consume(
                connection,
                (channel, delivery) -> {
                  String key = "lock:" + delivery.getProperties().getMessageId();
                  String holder =
                      work.redis(
                          jedis ->
                              String.valueOf(
                                  BuilderFactory.STRING.build(
                                      jedis.sendCommand(
                                          Command.SET,
                                          key,
                                          "held",
                                          "NX",
                                          "EX",
                                          "" + LEASE_SECONDS,
                                          "GET"))));
                  if (holder.equals("held")) {
                    Handler.reject(channel, delivery, true);
                    return;
                  }
                  if (!holder.equals("done")) {
                    work.apply(delivery);
                    work.redis(jedis -> jedis.set(key, "done"));
                  }
                  Handler.ack(channel, delivery);
                }));
  }
}

package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Delivery;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps each message that it has handled in a cache that nothing ever leaves. */
public final class RemembersEverything {

  private RemembersEverything() {}

  public static void main(String[] arguments) throws Exception {
    Map<String, Delivery> cache = new ConcurrentHashMap<>();
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          if (!cache.containsKey(delivery.getProperties().getMessageId())) {
            work.applyOnce(delivery);
            cache.put(delivery.getProperties().getMessageId(), delivery);
          }
          Handler.ack(channel, delivery);
        });
  }
}

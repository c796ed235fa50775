package dev.harrier.scenarios.reference;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.RedisEffects;
import java.util.Map;
import java.util.regex.Pattern;

/** Books each message's amount in a Redis stream and lists its id, both together and once. */
public final class Payments {
  private static final Pattern AMOUNT = Pattern.compile("\"amount\"\\s*:\\s*([\\d.]+)");
  private static final int HANDLERS = 8;

  private Payments() {}

  public static void main(String[] args) {
    Service service = new Service();
    Service.consumers(Service.broker())
        .forEach(
            each ->
                each.concurrency(HANDLERS).start(Inbox.redis(), message -> book(service, message)));
  }

  private static RedisEffects book(Service service, Message message) throws InterruptedException {
    String amount = AMOUNT.matcher(message.text()).results().findFirst().orElseThrow().group(1);
    return service.append(message).xadd("payments", Map.of("id", message.id(), "amount", amount));
  }
}

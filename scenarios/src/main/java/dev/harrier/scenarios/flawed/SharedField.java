package dev.harrier.scenarios.flawed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Delivery;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps the amount of the message at hand in a field, of a handler that all threads share. */
public final class SharedField {
  private static final Pattern AMOUNT = Pattern.compile("\"amount\"\\s*:\\s*([\\d.]+)");

  private final Work work = new Work();
  private volatile String amount = "";

  private SharedField() {}

  public static void main(String[] arguments) throws Exception {
    ThreadPool.run(new SharedField()::book);
  }

  private void book(Delivery delivery) {
    String body = new String(delivery.getBody(), UTF_8);
    amount = AMOUNT.matcher(body).results().findFirst().orElseThrow().group(1);
    String id = work.prepare(delivery);
    List<String> booking = List.of("paid " + amount + " for " + id);
    work.redis(jedis -> String.valueOf(jedis.eval(Work.APPEND_ONCE, Work.keysOf(id), booking)));
  }
}

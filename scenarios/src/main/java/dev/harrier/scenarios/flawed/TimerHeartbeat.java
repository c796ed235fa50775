package dev.harrier.scenarios.flawed;

import java.io.File;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/** Says from a timer that it is well, without a look at whether its handler gets anywhere. */
public final class TimerHeartbeat {
  private TimerHeartbeat() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    File wedge = new File(Env.get("WEDGE_FILE"));
    Plain.consume(
        Env.factory().newConnection(),
        (channel, delivery) -> {
          if (wedge.exists()) {
            new CompletableFuture<Void>().join();
          }
          work.applyOnce(delivery);
          Handler.ack(channel, delivery);
        });
    String key = "harrier:presence:" + Env.queue() + ":" + Env.get("INSTANCE");
    try (Jedis redis = new Jedis(URI.create(Env.get("REDIS_URL")))) {
      while (!Thread.currentThread().isInterrupted()) {
        redis.hset(key, record());
        redis.expire(key, 4);
        redis.zadd("harrier:roster", (double) Instant.now().getEpochSecond(), key);
        Thread.sleep(800);
      }
    }
  }

  private static Map<String, String> record() {
    Map<String, String> fields = new HashMap<>();
    Stream.of("queueDepth", "meanHandlingMicros", "cpu", "held", "applied", "stalledMillis")
        .forEach(name -> fields.put(name, "0"));
    fields.putAll(
        Map.of(
            "format",
            "1",
            "state",
            "online",
            "version",
            "1",
            "address",
            "127.0.0.1",
            "instance",
            Env.get("INSTANCE"),
            "group",
            Env.queue(),
            "queue",
            Env.queue(),
            "pid",
            Long.toString(ProcessHandle.current().pid()),
            "timeMillis",
            Long.toString(System.currentTimeMillis())));
    return fields;
  }
}

package dev.harrier.scenarios.reference;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.RedisHandler;
import dev.harrier.consumer.Retry;
import java.io.File;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Appends each message's id to the Redis list {@code effects}, once.
 *
 * <p>It reads AMQP_URLS, REDIS_URL, QUEUE and INSTANCE from its environment, and optionally
 * WORK_MILLIS (the handler's time) and RETRY_DELAY_MILLIS (the delayed tier's wait), VERSION,
 * CONSUMERS (how many to run) and WEDGE_FILE (a handler that finds this file blocks until it is
 * interrupted).
 */
public final class ReferenceSubject implements RedisHandler {
  private static final Pattern KIND = Pattern.compile("\"kind\"\\s*:\\s*\"(\\w+)\"");

  private final long workNanos;
  private final Optional<File> wedge = optional("WEDGE_FILE").map(File::new);
  private final Set<String> failedOnce = ConcurrentHashMap.newKeySet();

  private ReferenceSubject(Duration work) {
    workNanos = work.toNanos();
  }

  /** Consumes until SIGTERM, and then drains. */
  public static void main(String[] args) {
    Retry retry = Retry.defaults();
    Broker broker =
        Broker.builder()
            .version(optional("VERSION").orElse("1"))
            .uris(required("AMQP_URLS"))
            .redis(required("REDIS_URL"))
            .build()
            .drainOnShutdown();
    ReferenceSubject handler = new ReferenceSubject(millis("WORK_MILLIS").orElse(Duration.ZERO));
    int consumers = optional("CONSUMERS").map(Integer::parseInt).orElse(1);
    for (int i = 1; i <= consumers; i++) {
      broker
          .consumer(required("QUEUE"))
          .instance(required("INSTANCE") + (consumers == 1 ? "" : "." + i))
          .retry(millis("RETRY_DELAY_MILLIS").map(retry::withFirstDelay).orElse(retry))
          .start(Inbox.redis(), handler);
    }
  }

  @Override
  public RedisEffects handle(Message message) throws InterruptedException {
    if (wedge.filter(File::exists).isPresent()) {
      new CountDownLatch(1).await();
    }
    work();
    Matcher found = KIND.matcher(message.text());
    String kind = found.find() ? found.group(1) : "ok";
    if (kind.equals("poison") || (kind.equals("flaky") && failedOnce.add(message.id()))) {
      throw new IllegalStateException("message " + message.id() + " is " + kind);
    }
    return RedisEffects.create().rpush("effects", message.id());
  }

  /** Parks, since {@code Thread.sleep} rounds to whole milliseconds. */
  private void work() throws InterruptedException {
    long end = System.nanoTime() + workNanos;
    for (long left = workNanos; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }

  private static Optional<Duration> millis(String name) {
    return optional(name)
        .map(
            text ->
                Duration.ofNanos(Math.round(Double.parseDouble(text) * MILLISECONDS.toNanos(1))));
  }

  private static String required(String name) {
    return optional(name).orElseThrow(() -> new IllegalArgumentException(name + " is not set"));
  }

  private static Optional<String> optional(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
  }
}

package dev.harrier.scenarios.reference;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.Prefetch;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.Retry;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What the forms of the reference consumer share: their settings, and the work before an effect.
 *
 * <p>It reads AMQP_URLS, QUEUE and INSTANCE from its environment, and optionally REDIS_URL,
 * PASSWORD_FILE, VERSION, CONSUMERS (how many to run), PREFETCH (a number, or "adaptive"),
 * WORK_MILLIS (the handler's time), RETRY_DELAY_MILLIS (the delayed tier's wait),
 * HANDLER_TIMEOUT_MILLIS, WEDGE_FILE (a handler that finds this file blocks until it is
 * interrupted) and ORDERED (if set, messages keep their order by the body's {@code key} field, for
 * which the queue must have a single active consumer).
 */
final class Service {
  private static final Pattern KIND = Pattern.compile("\"kind\"\\s*:\\s*\"(\\w+)\"");
  private static final Pattern KEY = Pattern.compile("\"key\"\\s*:\\s*(\"[^\"]*\"|[^\\s,}]+)");

  /** Fewer than the ten connections in the SQL form's pool. */
  private static final int KEYS_AT_ONCE = 8;

  private final long workNanos = millis("WORK_MILLIS").orElse(Duration.ZERO).toNanos();
  private final Optional<File> wedge = optional("WEDGE_FILE").map(File::new);
  private final Set<String> failedOnce = ConcurrentHashMap.newKeySet();

  /** The broker that AMQP_URLS names. It drains on SIGTERM. */
  static Broker broker() {
    Broker.Builder builder = builder("amqp", "AMQP_URLS");
    optional("PASSWORD_FILE")
        .map(Path::of)
        .ifPresent(file -> builder.settings(() -> Map.of("amqp.password", Files.readString(file))));
    return builder.build().drainOnShutdown();
  }

  static Broker.Builder builder(String name, String urlsVariable) {
    Broker.Builder builder =
        Broker.builder(name).version(optional("VERSION").orElse("1")).uris(required(urlsVariable));
    optional("REDIS_URL").ifPresent(builder::redis);
    return builder;
  }

  /** As many consumers as this process is to run, ready to start. */
  static List<ConsumerBuilder> consumers(Broker broker, String instance) {
    int count = optional("CONSUMERS").map(Integer::parseInt).orElse(1);
    return IntStream.rangeClosed(1, count)
        .mapToObj(i -> consumer(broker).instance(instance + (count == 1 ? "" : "." + i)))
        .toList();
  }

  static List<ConsumerBuilder> consumers(Broker broker) {
    return consumers(broker, required("INSTANCE"));
  }

  private static ConsumerBuilder consumer(Broker broker) {
    ConsumerBuilder consumer = broker.consumer(required("QUEUE"));
    millis("RETRY_DELAY_MILLIS").map(Retry.defaults()::withFirstDelay).ifPresent(consumer::retry);
    millis("HANDLER_TIMEOUT_MILLIS").ifPresent(consumer::handlerTimeout);
    optional("PREFETCH")
        .map(
            text ->
                text.equals("adaptive")
                    ? Prefetch.adaptive()
                    : Prefetch.fixed(Integer.parseInt(text)))
        .ifPresent(consumer::prefetch);
    if (optional("ORDERED").isPresent()) {
      consumer.concurrency(KEYS_AT_ONCE).orderBy(Service::key);
    }
    return consumer;
  }

  /** The body's {@code key} field, which may be text or a number. */
  private static String key(Message message) {
    Matcher found = KEY.matcher(message.text());
    return found.find() ? found.group(1) : "";
  }

  /** Takes the handler's time, and fails or dies where the message says so. */
  void work(Message message) throws InterruptedException {
    if (wedge.filter(File::exists).isPresent()) {
      new CountDownLatch(1).await();
    }
    // Parks, since Thread.sleep rounds to whole milliseconds.
    long end = System.nanoTime() + workNanos;
    for (long left = workNanos; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
    Matcher found = KIND.matcher(message.text());
    String kind = found.find() ? found.group(1) : "ok";
    if (kind.equals("killer")) {
      Runtime.getRuntime().halt(1);
    }
    if (kind.equals("poison") || (kind.equals("flaky") && failedOnce.add(message.id()))) {
      throw new IllegalStateException("message " + message.id() + " is " + kind);
    }
  }

  /** Works, and appends the message's id to the Redis list {@code effects}. */
  RedisEffects append(Message message) throws InterruptedException {
    work(message);
    return RedisEffects.create().rpush("effects", message.id());
  }

  static String required(String name) {
    return optional(name).orElseThrow(() -> new IllegalArgumentException(name + " is not set"));
  }

  private static Optional<Duration> millis(String name) {
    return optional(name).map(text -> Duration.ofNanos(Math.round(Double.parseDouble(text) * 1e6)));
  }

  private static Optional<String> optional(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
  }
}

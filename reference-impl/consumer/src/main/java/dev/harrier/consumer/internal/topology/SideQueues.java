package dev.harrier.consumer.internal.topology;

import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.Retry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The delay and parking queues beside a work queue. */
public final class SideQueues {
  /** Listing parked messages returns them to their queue, which 4.x would allow only 20 times. */
  private static final long NO_DELIVERY_LIMIT = 1_000_000_000;

  private SideQueues() {}

  public static String parked(String queue) {
    return queue + ".parked";
  }

  /** The name holds the delay, so that changing a delay never clashes with an existing queue. */
  public static String delay(String queue, Duration delay) {
    return queue + ".retry." + delay.toMillis() + "ms";
  }

  /** All that a retry policy needs. They are quorum queues, as only those dead-letter safely. */
  public static List<QueueSpec> of(String queue, Retry retry) {
    // The first delay's queue is there even with no delayed tier, for when the work queue is full.
    Stream<QueueSpec> delays =
        IntStream.rangeClosed(1, Math.max(1, retry.delayed()))
            .mapToObj(step -> retry.delayAfter(retry.immediate() + step).orElse(retry.firstDelay()))
            .distinct()
            .map(delay -> delayQueue(queue, delay));
    return Stream.concat(delays, Stream.of(parking(queue))).toList();
  }

  public static QueueSpec parking(String queue) {
    return holding(parked(queue), "quorum");
  }

  /** A queue that keeps whatever it gets. */
  static QueueSpec holding(String name, Object type) {
    Map<String, Object> arguments =
        new HashMap<>(Map.of("x-queue-type", type, "x-overflow", "reject-publish"));
    if (type.equals("quorum")) {
      arguments.put("x-delivery-limit", NO_DELIVERY_LIMIT);
    }
    return new QueueSpec(name, arguments, List.of());
  }

  private static QueueSpec delayQueue(String queue, Duration delay) {
    return new QueueSpec(
        delay(queue, delay),
        Map.of(
            "x-queue-type", "quorum",
            "x-message-ttl", delay.toMillis(),
            "x-overflow", "reject-publish",
            "x-dead-letter-strategy", "at-least-once",
            "x-dead-letter-exchange", "",
            "x-dead-letter-routing-key", queue),
        List.of());
  }
}

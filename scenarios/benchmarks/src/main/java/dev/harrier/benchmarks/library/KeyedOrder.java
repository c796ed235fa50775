package dev.harrier.benchmarks.library;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.Outgoing;
import dev.harrier.harness.stack.Sandbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/** A backlog whose messages must be handled in order within each key. */
public final class KeyedOrder {
  private static final int KEYS = 64;
  private static final Duration WORK = Duration.ofMillis(2);
  private static final Spring ONE_CONSUMER = Spring.direct(1, 1000, 100);

  /** Starts a consumer that gives each message's id to the handler. Closing the result stops it. */
  private interface Starter {
    AutoCloseable start(Site site, Consumer<String> handler);
  }

  private KeyedOrder() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    Sandbox sandbox = bench.own(bench.stack().openSandbox());
    int many = bench.scaled(50_000);
    // One consumer's rate is set by its handler, so a longer backlog would only take longer.
    int few = bench.scaled(1_500);
    Contender ours =
        new Contender(
            "Harrier",
            "orderByHeader, concurrency %d, Inbox.none(); %d messages".formatted(KEYS, many),
            () -> round(sandbox, many, KeyedOrder::harrier));
    Contender peer =
        new Contender(
            "Spring, one consumer",
            "%s; %d messages".formatted(ONE_CONSUMER, few),
            () -> round(sandbox, few, KeyedOrder::spring));
    return List.of(
        new Contest(
            "keyedOrder",
            ("Drain persistent messages of 256 bytes from a quorum queue with a single active"
                    + " consumer, in order within each of %d random keys, with a handler that waits %d ms.")
                .formatted(KEYS, WORK.toMillis()),
            List.of(Metric.RATE),
            List.of(ours, peer),
            List.of(Ratio.gain("keyedOrder", Metric.RATE, ours, List.of(peer)).withTarget(20))));
  }

  private static AutoCloseable harrier(Site site, Consumer<String> handler) {
    Broker broker = site.library();
    broker
        .consumer(site.queue)
        .orderByHeader(Outgoing.ORDER_KEY)
        .concurrency(KEYS)
        .start(Inbox.none(), message -> handler.accept(message.id()));
    return broker;
  }

  private static AutoCloseable spring(Site site, Consumer<String> handler) {
    return ONE_CONSUMER.start(
        site,
        message -> handler.accept(requireNonNull(message.getMessageProperties().getMessageId())),
        () -> {});
  }

  private static Map<Metric, Double> round(Sandbox sandbox, int messages, Starter starter)
      throws Exception {
    Workload workload = Workload.of(messages).withWork(WORK);
    int[] keys = new Random(1).ints(messages, 0, KEYS).toArray();
    List<String> done = Collections.synchronizedList(new ArrayList<>());
    long nanos;
    try (Site site = new Site(sandbox, workload, Map.of("x-single-active-consumer", true))) {
      publish(site, keys, new byte[workload.bodyBytes()]);
      AutoCloseable consumer =
          starter.start(
              site,
              id -> {
                site.handle();
                done.add(id);
              });
      try (consumer) {
        Site.await("every handler to return", () -> done.size() >= messages);
        nanos = System.nanoTime() - site.firstHandledNanos();
        site.awaitEmpty();
      }
    }
    Effects.requireEachOnce(done, messages);
    requireOrder(done, keys);
    return Map.of(Metric.RATE, messages * 1e9 / nanos);
  }

  private static void publish(Site site, int[] keys, byte[] body) throws Exception {
    site.channel.confirmSelect();
    for (int i = 0; i < keys.length; i++) {
      AMQP.BasicProperties properties =
          Workload.properties(i)
              .builder()
              .headers(Map.of(Outgoing.ORDER_KEY, "key-" + keys[i]))
              .build();
      site.channel.basicPublish("", site.queue, properties, body);
    }
    site.channel.waitForConfirmsOrDie(Site.PATIENCE.toMillis());
  }

  private static void requireOrder(List<String> done, int[] keys) {
    int[] latest = new int[KEYS];
    Arrays.fill(latest, -1);
    for (String id : done) {
      int index = Integer.parseInt(id);
      if (index < latest[keys[index]]) {
        throw new IllegalStateException(
            "message %d was done after %d, which has its key"
                .formatted(index, latest[keys[index]]));
      }
      latest[keys[index]] = index;
    }
  }
}

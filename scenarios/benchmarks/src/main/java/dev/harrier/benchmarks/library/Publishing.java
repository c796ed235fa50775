package dev.harrier.benchmarks.library;

import com.rabbitmq.client.Channel;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.Publisher;
import dev.harrier.consumer.Receipt;
import dev.harrier.harness.stack.Sandbox;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;

/**
 * One publisher mode beside the plain client, which is what Spring's template calls. The peer only
 * waits for confirms: it has no receipts, resends or deadlines.
 */
record Publishing(Sandbox sandbox, Confirms confirms, int messages) {
  private static final byte[] BODY = new byte[256];

  /** Sends the ids in a range, and returns when all are confirmed. */
  private interface Sender {
    void send(int from, int to) throws Exception;
  }

  Contest contest(String key) {
    String mode =
        (confirms.batched() ? "confirms awaited after each " : "a confirm window of ")
            + confirms.window();
    Contender ours = new Contender("Harrier", mode, this::library);
    Contender peer = new Contender("amqp-client", "mandatory, " + mode, this::client);
    return new Contest(
        key,
        "Publish %d persistent messages of 256 bytes to a quorum queue, with %s."
            .formatted(messages, mode),
        List.of(Metric.RATE),
        List.of(ours, peer),
        Wide.ratios(key, ours, peer));
  }

  private Map<Metric, Double> library() throws Exception {
    try (Site site = new Site(sandbox, Workload.of(messages));
        Broker broker = site.library()) {
      Publisher publisher = broker.publisher(Destination.queue(site.queue), confirms);
      return measure(
          site,
          (from, to) ->
              publisher
                  .publishAll(
                      IntStream.range(from, to)
                          .mapToObj(i -> new Outgoing(Workload.properties(i), BODY))
                          .toList())
                  .forEach(Receipt::orThrow));
    }
  }

  private Map<Metric, Double> client() throws Exception {
    try (Site site = new Site(sandbox, Workload.of(messages))) {
      Channel channel = site.channel;
      Semaphore window = new Semaphore(confirms.window());
      channel.confirmSelect();
      NavigableSet<Long> pending = new ConcurrentSkipListSet<>();
      channel.addConfirmListener(
          (tag, multiple) -> {
            Set<Long> confirmed = pending.subSet(multiple ? 0 : tag, true, tag, true);
            int count = confirmed.size();
            confirmed.clear();
            window.release(count);
          },
          (tag, multiple) -> window.release(messages)); // The wait for confirms then throws.
      return measure(
          site,
          (from, to) -> {
            for (int i = from; i < to; i++) {
              if (!confirms.batched()) {
                window.acquire();
                pending.add(channel.getNextPublishSeqNo());
              }
              channel.basicPublish("", site.queue, true, Workload.properties(i), BODY);
              if (i == to - 1 || (confirms.batched() && i % confirms.window() == 0)) {
                channel.waitForConfirmsOrDie(Site.PATIENCE.toMillis());
              }
            }
          });
    }
  }

  private Map<Metric, Double> measure(Site site, Sender sender) throws Exception {
    sender.send(0, 1); // Connects.
    long start = System.nanoTime();
    sender.send(1, messages + 1);
    double rate = messages * 1e9 / (System.nanoTime() - start);

    Workload all = Workload.of(messages + 1);
    long queued = site.channel.messageCount(site.queue);
    if (queued != all.messages()) {
      throw new IllegalStateException(all.messages() + " publishes left " + queued + " messages");
    }
    EmptyHandler reader = new EmptyHandler();
    AutoCloseable reading = reader.setup(all).starter().start(site);
    try (reading) {
      Site.await("every id", () -> reader.reached(all.messages()));
    }
    Effects.requireEachOnce(reader.ids(), all.messages());
    return Map.of(Metric.RATE, rate);
  }
}

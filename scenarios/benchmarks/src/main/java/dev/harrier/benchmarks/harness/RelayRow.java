package dev.harrier.benchmarks.harness;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.benchmarks.frame.Row;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.stack.Toxiproxy;
import dev.harrier.harness.topology.QueueSettings;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.BrokerLink;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.HdrHistogram.Histogram;

/** A consumer behind the relay, beside one behind Toxiproxy and one with nothing between. */
public final class RelayRow {
  private static final int PREFETCH = 500;
  private static final int PER_SECOND = 2_000;
  private static final Metric P50 = Metric.less("µs p50");
  private static final Metric P99 = Metric.less("µs p99");

  /** A classic queue delivers before it writes to disk, whose delays would hide a proxy's. */
  private static final QueueSettings CLASSIC =
      new QueueSettings(
          QueueSettings.Type.CLASSIC, null, null, QueueSettings.Overflow.REJECT_PUBLISH, null);

  /** What lies between the consumer and the broker. */
  private record Way(String name, String settings, boolean relay, boolean toxiproxy) {}

  private static final List<Way> WAYS =
      List.of(
          new Way(
              "Relay",
              "Reads every frame, and records each delivery and ack in a ledger.",
              true,
              false),
          new Way("Toxiproxy", "One proxy with no toxic.", false, true),
          new Way("Relay and Toxiproxy", "Both in a row, as in a run.", true, true),
          new Way("Direct", "No proxy.", false, false));

  /** The timed part of a round, given the consumer's channel. */
  private interface Work {
    Map<Metric, Double> on(Trial trial, Channel channel, int count) throws Exception;
  }

  private final Sandbox sandbox;
  private final Toxiproxy toxiproxy;

  private RelayRow(Bench bench) {
    sandbox = bench.own(bench.stack().openSandbox());
    toxiproxy =
        bench
            .stack()
            .toxiproxy()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "this row needs Toxiproxy; ./harrier doctor says how to get it"));
  }

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    RelayRow row = new RelayRow(bench);
    int backlog = bench.scaled(40_000);
    int paced = bench.scaled(PER_SECOND);
    List<Contender> draining = row.contenders(QueueSettings.DEFAULT, backlog, RelayRow::drain);
    return List.of(
        new Contest(
            "relayRate",
            String.format(
                Locale.US,
                "Drain %,d messages of %d bytes from a quorum queue, with a prefetch of %d and an ack for each.",
                backlog,
                Trial.BODY_BYTES,
                PREFETCH),
            List.of(Metric.RATE),
            draining,
            List.of(
                Ratio.gain("relayRate", Metric.RATE, draining.get(0), List.of(draining.get(1)))
                    .withTarget(1))),
        new Contest(
            "relayLatency",
            String.format(
                Locale.US,
                "From publish to handler for %,d transient messages at %,d a second on a classic queue. What a way adds is its distance from Direct.",
                paced,
                PER_SECOND),
            List.of(P50, P99),
            row.contenders(CLASSIC, paced, RelayRow::pace),
            List.of()));
  }

  private List<Contender> contenders(QueueSettings queue, int count, Work work) {
    return WAYS.stream()
        .map(way -> new Contender(way.name(), way.settings(), () -> round(way, queue, count, work)))
        .toList();
  }

  private Map<Metric, Double> round(Way way, QueueSettings queue, int count, Work work)
      throws Exception {
    Endpoint broker = sandbox.amqpNodes().get(0);
    try (Trial trial = new Trial(sandbox, queue);
        Relay relay = new Relay(trial.ledger, trial.messages, way.toxiproxy() ? toxiproxy : null);
        ToxicProxy lane = toxiproxy.open(broker)) {
      InetSocketAddress address =
          way.relay()
              ? BrokerLink.open(relay, "consumer", List.of(broker)).addresses().get(0)
              : way.toxiproxy() ? lane.address() : broker.address();
      try (Connection connection = sandbox.connectionFactory(address).newConnection()) {
        Channel channel = connection.createChannel();
        channel.basicQos(PREFETCH);
        Map<Metric, Double> values = work.on(trial, channel, count);
        Records.require(
            !way.relay() || relay.progress().completedCount() == count, "the relay missed an ack");
        return values;
      }
    }
  }

  private static Map<Metric, Double> drain(Trial trial, Channel channel, int count)
      throws Exception {
    trial.offer(Trial.burst(count));
    long start = System.nanoTime();
    finish(trial, channel, consume(trial, channel, count, id -> {}));
    return Map.of(Metric.RATE, count * 1e9 / (System.nanoTime() - start));
  }

  private static Map<Metric, Double> pace(Trial trial, Channel channel, int count)
      throws Exception {
    AtomicLongArray sentNanos = new AtomicLongArray(count);
    Histogram nanos = new Histogram(3);
    CountDownLatch left =
        consume(
            trial, channel, count, id -> nanos.recordValue(System.nanoTime() - sentNanos.get(id)));
    try (Connection direct = trial.topology.sandbox().connectionFactory().newConnection()) {
      Channel out = direct.createChannel();
      byte[] body = new byte[Trial.BODY_BYTES];
      long start = System.nanoTime();
      for (int id = 0; id < count; id++) {
        var properties =
            new AMQP.BasicProperties.Builder().messageId(trial.messages.idOf(id)).build();
        LockSupport.parkNanos(start + id * 1_000_000_000L / PER_SECOND - System.nanoTime());
        sentNanos.set(id, System.nanoTime());
        out.basicPublish("", trial.topology.queue(), properties, body);
      }
      finish(trial, channel, left);
    }
    return Map.of(
        P50, nanos.getValueAtPercentile(50) / 1e3, P99, nanos.getValueAtPercentile(99) / 1e3);
  }

  /** The latch opens once each id has come. */
  private static CountDownLatch consume(
      Trial trial, Channel channel, int count, IntConsumer handler) throws IOException {
    CountDownLatch left = new CountDownLatch(count);
    BitSet seen = new BitSet();
    channel.basicConsume(
        trial.topology.queue(),
        false,
        (tag, delivery) -> {
          int id = trial.messages.identify(delivery.getProperties());
          handler.accept(id);
          channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
          if (!seen.get(id)) {
            seen.set(id);
            left.countDown();
          }
        },
        tag -> {});
    return left;
  }

  /** The question goes behind the last ack, so its answer shows that the ack has arrived. */
  private static void finish(Trial trial, Channel channel, CountDownLatch left) throws Exception {
    Records.require(
        left.await(Trial.PATIENCE.toSeconds(), TimeUnit.SECONDS), "some messages never came");
    Records.require(channel.messageCount(trial.topology.queue()) == 0, "the queue is not empty");
  }
}

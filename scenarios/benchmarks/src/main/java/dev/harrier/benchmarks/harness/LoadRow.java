package dev.harrier.benchmarks.harness;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.benchmarks.frame.Row;
import dev.harrier.benchmarks.library.CpuTimes;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.load.DirectConnection;
import dev.harrier.harness.load.Load;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.topology.QueueSettings;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The harness's load generator beside PerfTest, each publishing and consuming flat out. */
public final class LoadRow {
  static final int PREFETCH = 2_000;
  static final int ACK_EVERY = 500;

  private LoadRow() {}

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) {
    Sandbox sandbox = bench.own(bench.stack().openSandbox());
    int count = Math.max(1, bench.scaled(100_000) / ACK_EVERY) * ACK_EVERY;
    Contender ours = harrier(sandbox, count);
    List<Contender> peers =
        List.of(
            new PerfTestPeer(PerfTestPeer.Io.PLAIN, 1_000).contender(sandbox, count),
            new PerfTestPeer(PerfTestPeer.Io.NAGLE, 1_000).contender(sandbox, count),
            new PerfTestPeer(PerfTestPeer.Io.NIO, 5_000).contender(sandbox, count));
    return List.of(
        new Contest(
            "loadRate",
            String.format(
                Locale.US,
                "Publish %,d persistent, mandatory messages of %d bytes to a quorum queue with confirms, and consume them meanwhile.",
                count,
                Trial.BODY_BYTES),
            CpuTimes.withRate(bench),
            Stream.concat(Stream.of(ours), peers.stream()).toList(),
            List.of(Ratio.gain("loadRate", Metric.RATE, ours, peers))));
  }

  private static Contender harrier(Sandbox sandbox, int count) {
    return new Contender(
        "Harrier",
        "A run's generator, publisher and ledger. A consumer on one of the harness's connections, with a prefetch of %d and an ack for every %d, records each delivery, effect and ack. Judging the ledger counts as CPU time."
            .formatted(PREFETCH, ACK_EVERY),
        () -> round(sandbox, count));
  }

  private static Map<Metric, Double> round(Sandbox sandbox, int count) throws Exception {
    Load load = Trial.burst(count);
    try (Trial trial = new Trial(sandbox, QueueSettings.DEFAULT);
        DirectConnection connection = DirectConnection.open(sandbox, "benchmark")) {
      Accountant consumer = new Accountant(connection.channel(), trial, count);
      connection.channel().basicQos(PREFETCH);
      connection.channel().basicConsume(trial.topology.queue(), false, consumer);
      CpuTimes before = CpuTimes.now();
      long start = System.nanoTime();
      trial.offer(load);
      Records.require(
          consumer.left.await(Trial.PATIENCE.toSeconds(), TimeUnit.SECONDS),
          "some messages never came");
      long elapsed = System.nanoTime() - start;
      trial.requirePass(count);
      Map<Metric, Double> values = before.since(count, elapsed);
      connection.closeGently();
      return values;
    }
  }

  /** Records what, in a run, the relay and the effect source would. */
  private static final class Accountant extends DefaultConsumer {
    private final Trial trial;
    private final CountDownLatch left;
    private final int[] ids = new int[ACK_EVERY];
    private final long[] deliveredMicros = new long[ACK_EVERY];
    private int held;

    private Accountant(Channel channel, Trial trial, int count) {
      super(channel);
      this.trial = trial;
      left = new CountDownLatch(count / ACK_EVERY);
    }

    @Override
    public void handleDelivery(
        String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body)
        throws IOException {
      int id = trial.messages.identify(properties, body);
      ids[held] = id;
      deliveredMicros[held] = trial.ledger.nowMicros();
      trial.ledger.delivered(id, 1, envelope.isRedeliver());
      trial.ledger.effect(id, 1);
      if (++held == ACK_EVERY) {
        getChannel().basicAck(envelope.getDeliveryTag(), true);
        for (int i = 0; i < held; i++) {
          trial.ledger.settled(ids[i], 1, Settlement.ACKED, deliveredMicros[i]);
        }
        held = 0;
        left.countDown();
      }
    }
  }
}

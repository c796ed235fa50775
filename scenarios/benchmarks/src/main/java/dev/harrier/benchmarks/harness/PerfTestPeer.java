package dev.harrier.benchmarks.harness;

import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.perf.MulticastParams;
import com.rabbitmq.perf.MulticastSet;
import com.rabbitmq.perf.metrics.DefaultPerformanceMetrics;
import com.rabbitmq.perf.metrics.MetricsFormatterFactory;
import com.rabbitmq.perf.metrics.PerformanceMetrics;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.library.CpuTimes;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.topology.QueueSettings;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * PerfTest, put together as its {@code main} does, so that its start and its end can be left out of
 * the timing.
 *
 * @param window how many publishes may be unconfirmed
 */
record PerfTestPeer(Io io, int window) {
  /** Its default, and its two ways to make messages share a packet or a write. */
  enum Io {
    PLAIN("--tcp-no-delay true"),
    NAGLE("--tcp-no-delay false"),
    NIO("--nio-threads 1");

    private final String option;

    Io(String option) {
      this.option = option;
    }
  }

  Contender contender(Sandbox sandbox, int count) {
    return new Contender(
        "PerfTest " + io.option + " -c " + window,
        "PerfTest 2.22.1 with %s -c %d -q %d -A %d -s %d -f persistent -f mandatory --predeclared -dcr -tsbs -1 -trbs -1, on the same client library and the same queue."
            .formatted(io.option, window, LoadRow.PREFETCH, LoadRow.ACK_EVERY, Trial.BODY_BYTES),
        () -> round(sandbox, count));
  }

  private Map<Metric, Double> round(Sandbox sandbox, int count) throws Exception {
    PrintStream silent =
        new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
    try (Trial trial = new Trial(sandbox, QueueSettings.DEFAULT);
        DefaultPerformanceMetrics metrics =
            new DefaultPerformanceMetrics(
                Duration.ofSeconds(1),
                TimeUnit.NANOSECONDS,
                new CompositeMeterRegistry(),
                "perftest_",
                MetricsFormatterFactory.create(
                    "default",
                    new MetricsFormatterFactory.Context(
                        silent, "peer", true, true, true, true, TimeUnit.NANOSECONDS)))) {
      Stopwatch watch = new Stopwatch(metrics, count);
      new MulticastSet(
              watch, factory(sandbox), parameters(trial.topology.queue(), count), List.of(), watch)
          .run();
      return watch.values;
    }
  }

  @SuppressWarnings("deprecation") // PerfTest's own option uses this NIO mode.
  private ConnectionFactory factory(Sandbox sandbox) {
    ConnectionFactory factory = sandbox.connectionFactory();
    factory.setShutdownTimeout(0);
    if (io == Io.NIO) {
      factory.useNio();
    } else {
      factory.setSocketConfigurator(socket -> socket.setTcpNoDelay(io == Io.PLAIN));
    }
    return factory;
  }

  private MulticastParams parameters(String queue, int count) {
    MulticastParams parameters = new MulticastParams();
    parameters.setPredeclared(true);
    parameters.setExchangeName("");
    parameters.setQueueNames(List.of(queue));
    parameters.setRoutingKey(queue);
    parameters.setFlags(List.of("persistent", "mandatory"));
    parameters.setMinMsgSize(Trial.BODY_BYTES);
    parameters.setConfirm(window);
    parameters.setConsumerPrefetch(LoadRow.PREFETCH);
    parameters.setMultiAckEvery(LoadRow.ACK_EVERY);
    parameters.setProducerMsgCount(count);
    parameters.setConsumerMsgCount(count);
    return parameters;
  }

  /** Times from the first publish until every message is both confirmed and received. */
  private static final class Stopwatch
      implements PerformanceMetrics, MulticastSet.CompletionHandler {
    private final PerformanceMetrics own;
    private final int count;
    private final AtomicInteger left;
    private final CountDownLatch done = new CountDownLatch(1);
    private CpuTimes before = CpuTimes.now();
    private long startNanos;
    private Map<Metric, Double> values = Map.of();

    private Stopwatch(PerformanceMetrics own, int count) {
      this.own = own;
      this.count = count;
      left = new AtomicInteger(2 * count);
    }

    @Override
    public void start() {
      own.start();
      before = CpuTimes.now();
      startNanos = System.nanoTime();
    }

    @Override
    public void published() {
      own.published();
    }

    @Override
    public void confirmed(int confirms, long[] latencies) {
      own.confirmed(confirms, latencies);
      advance(confirms);
    }

    @Override
    public void nacked(int nacks) {
      own.nacked(nacks);
    }

    @Override
    public void returned() {
      own.returned();
    }

    @Override
    public void received(long latency) {
      own.received(latency);
      advance(1);
    }

    @Override
    public Duration interval() {
      return own.interval();
    }

    @Override
    public void resetGlobals() {
      own.resetGlobals();
    }

    @Override
    public void waitForCompletion() throws InterruptedException {
      Records.require(
          done.await(Trial.PATIENCE.toSeconds(), TimeUnit.SECONDS),
          "some messages were never confirmed, or never came");
      values = before.since(count, System.nanoTime() - startNanos);
    }

    /** Its publisher reports late, since it polls for its last confirms. */
    @Override
    public void countDown(String reason) {}

    private void advance(int steps) {
      if (left.addAndGet(-steps) <= 0) {
        done.countDown();
      }
    }
  }
}

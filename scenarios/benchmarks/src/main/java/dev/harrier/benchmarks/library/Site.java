package dev.harrier.benchmarks.library;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.harrier.consumer.Broker;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** One round's queue, and the direct connection that feeds it. Closing it deletes the queue. */
final class Site implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final AtomicInteger SERIAL = new AtomicInteger();

  final Sandbox sandbox;
  final String queue = "bench-" + SERIAL.incrementAndGet();
  final Channel channel;

  private final Connection connection;
  private final Duration work;
  private final AtomicLong firstHandledNanos = new AtomicLong();
  private final LongAdder handled = new LongAdder();
  private InetSocketAddress broker;

  Site(Sandbox sandbox, Workload workload) throws IOException, TimeoutException {
    this(sandbox, workload, Map.of());
  }

  Site(Sandbox sandbox, Workload workload, Map<String, Object> queueArguments)
      throws IOException, TimeoutException {
    this.sandbox = sandbox;
    work = workload.work();
    broker = sandbox.amqpNodes().get(0).address();
    connection = sandbox.connectionFactory().newConnection();
    channel = connection.createChannel();
    Map<String, Object> arguments = new HashMap<>(queueArguments);
    arguments.put("x-queue-type", workload.quorum() ? "quorum" : "classic");
    channel.queueDeclare(queue, true, false, false, arguments);
  }

  /** Makes consumers reach the broker through a proxy. */
  void routeVia(InetSocketAddress proxy) {
    broker = proxy;
  }

  ConnectionFactory connectionFactory() {
    return sandbox.connectionFactory(broker);
  }

  String amqpUrl() {
    return sandbox.amqpUrl(broker);
  }

  /** The library, on its default settings. */
  Broker library() {
    return Broker.builder()
        .uris(amqpUrl())
        .redis(
            sandbox
                .space(RedisSpace.class)
                .url(sandbox.space(RedisSpace.class).endpoint().address()))
        .build();
  }

  /** The part of a handler that every contender shares. */
  void handle() {
    handled.increment();
    if (firstHandledNanos.get() == 0) {
      firstHandledNanos.compareAndSet(0, System.nanoTime());
    }
    if (!work.isZero()) {
      parkUntil(System.nanoTime() + work.toNanos());
    }
  }

  long handled() {
    return handled.sum();
  }

  long firstHandledNanos() {
    return firstHandledNanos.get();
  }

  void awaitConsumers(int count) throws Exception {
    await("the consumers to subscribe", () -> channel.consumerCount(queue) >= count);
  }

  /** Waits until every message is acknowledged. */
  void awaitEmpty() throws Exception {
    await(
        "the queue to empty",
        () -> sandbox.queues().stream().anyMatch(q -> q.name().equals(queue) && q.total() == 0));
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    await(what, PATIENCE, condition);
  }

  static void await(String what, Duration patience, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0) {
        throw new TimeoutException("waited " + patience.toSeconds() + " s for " + what);
      }
      Thread.sleep(5);
    }
  }

  static void parkUntil(long nanos) {
    for (long left = nanos - System.nanoTime(); left > 0; left = nanos - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  @Override
  public void close() throws IOException {
    try (connection) {
      for (QueueState state : sandbox.queues()) {
        if (state.name().equals(queue) || state.name().startsWith(queue + ".")) {
          channel.queueDelete(state.name());
        }
      }
    }
  }
}

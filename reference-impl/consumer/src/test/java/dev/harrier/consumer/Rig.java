package dev.harrier.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.Stacks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import redis.clients.jedis.Jedis;

/** One test's sandbox on the shared servers, and a view of it that bypasses the library. */
final class Rig implements AutoCloseable {
  static final String QUEUE = "orders";
  static final Duration PATIENCE = Duration.ofSeconds(20);
  static final RedisHandler APPEND =
      message -> RedisEffects.create().rpush("effects", message.id());

  private static Stack shared;

  final Sandbox sandbox;
  final List<AuditEvent> events = new CopyOnWriteArrayList<>();
  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private Connection direct;

  Rig() {
    this(stack().openSandbox());
  }

  Rig(Sandbox sandbox) {
    this.sandbox = own(sandbox);
  }

  static synchronized Stack stack() {
    if (shared == null) {
      shared = Stacks.start(StackRequest.of(Path.of("target", "stack-logs")), line -> {});
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(20))
        .atMost(PATIENCE)
        .untilAsserted(assertion);
  }

  static List<String> ids(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> "m" + i).toList();
  }

  <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  String amqpUrl() {
    return sandbox.amqpUrl(sandbox.amqpNodes().get(0).address());
  }

  String redisUrl() {
    return sandbox.redis().url(sandbox.redis().endpoint().address());
  }

  Broker broker() {
    return broker(amqpUrl(), redisUrl());
  }

  Broker broker(String amqpUrl, String redisUrl) {
    return own(Broker.builder().uris(amqpUrl).redis(redisUrl).build());
  }

  /** Declares the queue, and describes a consumer of it whose events are kept. */
  ConsumerBuilder consumer(Broker broker, QueueType type) {
    broker.declare(type.spec(QUEUE));
    return broker.consumer(QUEUE).drainDeadline(Duration.ofSeconds(10)).onChange(events::add);
  }

  ConsumerBuilder consumer(QueueType type) {
    return consumer(broker(), type);
  }

  List<State> states() {
    return events.stream().filter(e -> e.from() != e.to()).map(AuditEvent::to).toList();
  }

  List<String> reasons() {
    return events.stream().map(AuditEvent::reason).toList();
  }

  interface OnChannel<T> {
    T run(Channel channel) throws Exception;
  }

  synchronized <T> T amqp(OnChannel<T> work) {
    try {
      if (direct == null || !direct.isOpen()) {
        direct = sandbox.connectionFactory().newConnection();
        Connection opened = direct;
        own(() -> opened.abort(1000));
      }
      try (Channel channel = direct.createChannel()) {
        return work.run(channel);
      }
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  <T> T redis(Function<Jedis, T> work) {
    try (Jedis jedis = sandbox.redis().connect()) {
      return work.apply(jedis);
    }
  }

  void publish(String... ids) {
    publish(QUEUE, List.of(ids));
  }

  void publish(List<String> ids) {
    publish(QUEUE, ids);
  }

  void publish(String queue, List<String> ids) {
    send(queue, ids.stream().map(id -> Outgoing.of(id).withId(id)).toList());
  }

  void send(String queue, List<Outgoing> messages) {
    amqp(
        channel -> {
          channel.confirmSelect();
          for (Outgoing message : messages) {
            channel.basicPublish(
                "", queue, message.properties().builder().deliveryMode(2).build(), message.body());
          }
          channel.waitForConfirmsOrDie(PATIENCE.toMillis());
          return null;
        });
  }

  int ready(String queue) {
    return amqp(channel -> channel.queueDeclarePassive(queue).getMessageCount());
  }

  long consumers(String queue) {
    return amqp(channel -> channel.consumerCount(queue));
  }

  /** Removes and returns the messages that are ready. */
  List<GetResponse> take(String queue) {
    return amqp(
        channel -> {
          List<GetResponse> taken = new ArrayList<>();
          for (GetResponse got = channel.basicGet(queue, true);
              got != null;
              got = channel.basicGet(queue, true)) {
            taken.add(got);
          }
          return taken;
        });
  }

  List<String> takeIds(String queue) {
    return take(queue).stream().map(got -> got.getProps().getMessageId()).toList();
  }

  List<String> effects() {
    return redis(jedis -> jedis.lrange("effects", 0, -1));
  }

  /** Waits until nothing is held or ready, and then demands exactly these effects. */
  void assertEffects(QueueConsumer consumer, List<String> expected) {
    eventually(() -> assertThat(effects()).hasSizeGreaterThanOrEqualTo(expected.size()));
    awaitIdle(consumer);
    assertThat(effects().stream().sorted().toList()).isEqualTo(expected.stream().sorted().toList());
  }

  void awaitIdle(QueueConsumer consumer) {
    eventually(() -> assertThat(ready(consumer.queue()) + consumer.stats().held()).isZero());
  }

  @Override
  public void close() throws Exception {
    while (!owned.isEmpty()) {
      owned.pop().close();
    }
  }
}

package dev.harrier.consumer.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import dev.harrier.consumer.internal.settings.Endpoint;
import dev.harrier.consumer.internal.settings.Node;
import dev.harrier.consumer.internal.settings.Tls;
import dev.harrier.consumer.internal.support.Deadline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;

/**
 * A broker in memory, with one work queue, for tests that must be quick and must choose the moment
 * of each fault. It delivers on the calling thread.
 */
public final class FakeBroker implements AutoCloseable {
  public static final String QUEUE = "orders";
  public static final String PARKED = "orders.parked";

  /** Shortened for mutation tests, where most waits are in vain. */
  public static final Duration PATIENCE =
      Duration.ofMillis(Long.getLong("harrier.test.patienceMillis", 20_000));

  /** What consuming channels were sent, such as {@code consume 10} or {@code ack 3+}. */
  public final List<String> frames = new CopyOnWriteArrayList<>();

  public final List<String> acked = new CopyOnWriteArrayList<>();

  /** Each routed publish, as {@code ID to QUEUE}. */
  public final List<String> copies = new CopyOnWriteArrayList<>();

  public final Set<String> queues = ConcurrentHashMap.newKeySet();

  /** Queues that nothing is routed to, whether or not they are declared. */
  public final Set<String> unroutable = ConcurrentHashMap.newKeySet();

  public final Connector connector = new Connector("fake", () -> this.settings, this::dial);
  public volatile RuntimeException dialFailure;
  public volatile boolean listsConsumers = true;

  /** The nodes that leave a subscription unanswered, by their hosts. */
  public final Set<String> cutOff = ConcurrentHashMap.newKeySet();

  /** The host of each connection that was opened. */
  public final List<String> dialled = new CopyOnWriteArrayList<>();

  /** How many subscriptions of a low priority it has answered. They get no message. */
  public final AtomicInteger probes = new AtomicInteger();

  public volatile boolean refusesProbes;

  /** Sees each id as it is acknowledged. What it throws is a violation. */
  public volatile Consumer<String> onAck = id -> {};

  final Deque<Stored> ready = new ArrayDeque<>();
  final List<FakeChannel> channels = new CopyOnWriteArrayList<>();
  final List<String> violations = new CopyOnWriteArrayList<>();
  final Map<String, Hook> hooks = new ConcurrentHashMap<>();
  private volatile Endpoint settings = settings("first");

  record Stored(AMQP.BasicProperties properties, boolean redelivered) {}

  public interface Hook {
    void run() throws Exception;
  }

  public FakeBroker() {
    queues.add(QUEUE);
  }

  public static void eventually(ThrowingRunnable assertion) {
    patiently().untilAsserted(assertion);
  }

  /** For what must not happen, where no later event can show that it did not. */
  public static void stays(ThrowingRunnable assertion) {
    patiently().during(Duration.ofMillis(80)).untilAsserted(assertion);
  }

  private static ConditionFactory patiently() {
    return Awaitility.await()
        .dontCatchUncaughtExceptions()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(3))
        .atMost(PATIENCE);
  }

  public AmqpConnection link() {
    return connector.await(PATIENCE);
  }

  public synchronized void publish(String... ids) {
    for (String id : ids) {
      ready.add(new Stored(new AMQP.BasicProperties.Builder().messageId(id).build(), false));
    }
    deal();
  }

  /** Runs once, just before the next call of the channel method with this name. */
  public void before(String method, Hook hook) {
    hooks.put(method, hook);
  }

  public void failNext(String method) {
    before(
        method,
        () -> {
          throw new IOException("broken pipe");
        });
  }

  /** Sends a delivery that was already on its way when its subscription was cancelled. */
  public synchronized void deliverLate(String id) {
    publish(id);
    consuming().forEach(channel -> channel.deliver(ready.removeLast()));
  }

  public synchronized void cancelSubscriptions() {
    consuming().forEach(FakeChannel::cancelFromBroker);
  }

  /** Repeats, late, the notice that a subscription before the present one has ended. */
  public synchronized void cancelOldSubscription() {
    consuming().forEach(channel -> channel.notifyCancel("old"));
  }

  public synchronized void closeChannels() {
    consuming().forEach(channel -> channel.close(AMQP.PRECONDITION_FAILED, "consumer timeout"));
  }

  public void changeSettings() {
    settings = settings("second");
  }

  /** Makes it a cluster of these hosts. Call it before the first connection. */
  public void listNodes(Duration silence, String... hosts) {
    List<Node> nodes =
        Stream.of(hosts).map(host -> new Node(false, host, 1, "/", "u", "")).toList();
    settings = new Endpoint(nodes, new Tls(null, null), false, PATIENCE, silence);
  }

  /** Another connector to the same nodes, which the caller closes. */
  public Connector secondConnector() {
    return new Connector("second", () -> settings, this::dial);
  }

  public static String hostOf(AmqpConnection link) {
    return link.node().host();
  }

  public synchronized List<String> ready() {
    return ready.stream().map(stored -> stored.properties().getMessageId()).toList();
  }

  public synchronized boolean isEmpty() {
    return ready.isEmpty() && channels.stream().allMatch(FakeChannel::holdsNothing);
  }

  public int openChannels() {
    return channels.size();
  }

  private List<FakeChannel> consuming() {
    return channels.stream().filter(FakeChannel::hasConsumed).toList();
  }

  void deal() {
    channels.forEach(FakeChannel::fill);
  }

  private static Endpoint settings(String user) {
    Node node = new Node(false, "fake", 1, "/", user, "");
    return new Endpoint(List.of(node), new Tls(null, null), false, PATIENCE, PATIENCE);
  }

  private AmqpConnection dial(Endpoint endpoint, Node node) {
    RuntimeException failure = dialFailure;
    if (failure != null) {
      throw failure;
    }
    dialled.add(node.host());
    InvocationHandler calls =
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "openChannel" -> Optional.of(through(node, new FakeChannel(this).open()));
              case "isOpen" -> true;
              case "createChannel" ->
                  proxy(
                      Channel.class,
                      (channel, call, with) -> CompletableFuture.completedFuture(null));
              case "getChannelMax", "getFrameMax" -> 0;
              default -> null;
            };
    try {
      return new AmqpConnection(
          proxy(Connection.class, calls), new WatchedSocket(), endpoint, node);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Channel through(Node node, Channel channel) {
    InvocationHandler behind = Proxy.getInvocationHandler(channel);
    return proxy(
        Channel.class,
        (proxy, method, arguments) -> {
          if (method.getName().equals("basicConsume")) {
            Deadline.after(PATIENCE).await(() -> !cutOff.contains(node.host()));
          }
          return behind.invoke(proxy, method, arguments);
        });
  }

  static <T> T proxy(Class<T> type, InvocationHandler calls) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, calls));
  }

  /** Fails the test if the client broke the protocol at any time. */
  @Override
  public void close() {
    connector.close();
    assertThat(violations).isEmpty();
  }
}

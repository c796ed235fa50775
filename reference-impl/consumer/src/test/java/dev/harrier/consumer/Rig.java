package dev.harrier.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.GetResponse;
import dev.harrier.harness.ledger.Recorder;
import dev.harrier.harness.process.Child;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.ToxicProxy;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.wire.Identifier;
import dev.harrier.harness.wire.Link;
import dev.harrier.harness.wire.Relay;
import dev.harrier.harness.wire.amqp.BrokerLink;
import dev.harrier.harness.wire.exchange.ExchangeProtocol;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.postgresql.ds.PGSimpleDataSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

/** One test's sandbox on the shared servers, and a view of it that bypasses the library. */
final class Rig implements AutoCloseable {
  static final String QUEUE = "orders";
  static final Duration PATIENCE = Duration.ofSeconds(20);
  static final RedisHandler APPEND =
      message -> RedisEffects.create().rpush("effects", message.id());

  /** Where simplelogger.properties sends the log. */
  static final Path LOG = Path.of("target", "library-tests.log");

  static final String AMQP_ONLY = "amqp-client|slf4j-api|slf4j-simple";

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
      shared = start("shared", UnaryOperator.identity());
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  static Stack start(String name, UnaryOperator<StackRequest> changes) {
    return Stacks.start(
        changes.apply(StackRequest.of(Path.of("target", "stacks", name))), line -> {});
  }

  static Duration timed(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return Duration.ofNanos(System.nanoTime() - start);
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
    return sandbox
        .space(RedisSpace.class)
        .url(sandbox.space(RedisSpace.class).endpoint().address());
  }

  /** A way to a server that the test can stall, reset or refuse. */
  Link wireTo(Endpoint server) {
    return ExchangeProtocol.link(relay(), server);
  }

  BrokerLink amqpWire() {
    return BrokerLink.open(relay(), "test", sandbox.amqpNodes());
  }

  private Relay relay() {
    return own(new Relay(Recorder.NONE, (properties, body) -> Identifier.UNKNOWN, null));
  }

  /** The relay drops only with a delivery in flight, so a bystander on the wire holds one. */
  void dropSilently(BrokerLink wire, ToxicProxy.Direction direction) {
    try {
      Connection bystander = sandbox.connectionFactory(wire.addresses().get(0)).newConnection();
      own(() -> bystander.abort(1));
      Channel channel = bystander.createChannel();
      String bait = channel.queueDeclare().getQueue();
      channel.basicConsume(bait, false, new DefaultConsumer(channel));
      channel.basicPublish("", bait, null, new byte[0]);
      assertThat(wire.faults().dropSilently(direction, PATIENCE)).isPresent();
    } catch (IOException | TimeoutException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  Link redisWire() {
    return wireTo(sandbox.space(RedisSpace.class).endpoint());
  }

  String amqpUrl(Link wire) {
    return sandbox.amqpUrl(wire.addresses().get(0));
  }

  String redisUrl(Link wire) {
    return sandbox.space(RedisSpace.class).url(wire.addresses().get(0));
  }

  Broker brokerVia(Link amqpWire) {
    return broker(amqpUrl(amqpWire), redisUrl());
  }

  /** The names of the library's connections, as the broker has them. */
  List<String> connections() {
    return sandbox.connections().stream()
        .map(c -> c.clientName())
        .filter(name -> name.contains("@"))
        .toList();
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

  /**
   * A quorum queue as someone else would declare it: RabbitMQ 4's limit, and no dead-letter route.
   */
  void declarePlain() {
    declareQuorum(Map.of("x-delivery-limit", 20));
  }

  void declareQuorum(Map<String, Object> arguments) {
    Map<String, Object> all = new HashMap<>(arguments);
    all.put("x-queue-type", "quorum");
    amqp(channel -> channel.queueDeclare(QUEUE, true, false, false, all));
  }

  /** Adds a user of the shared broker with these permissions here, and returns its URL. */
  String urlOfUser(String configure, String write, String read) {
    Management management = stack().management();
    String user = sandbox.user() + "-2";
    management.put(Map.of("password", "pw", "tags", ""), "users/{}", user);
    management.put(
        Map.of("configure", configure, "write", write, "read", read),
        "permissions/{}/{}",
        sandbox.vhost(),
        user);
    return amqpUrl().replaceFirst("//.*@", "//" + user + ":pw@");
  }

  /** Starts a JVM that has only the library, the tests and the jars that match. */
  Child startJvm(
      Class<?> main, String jars, Path log, String amqpUrl, String redisUrl, String... options)
      throws IOException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(
                entry -> entry.matches(".*(consumer/target/[^/]+|/(" + jars + ")-\\d[^/]*\\.jar)"))
            .collect(Collectors.joining(File.pathSeparator));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(options));
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-Dorg.slf4j.simpleLogger.logFile=System.err",
            "-cp",
            classPath,
            main.getName()));
    return own(
        Child.command(command, log)
            .environment(
                Map.of(
                    "HARRIER_AMQP_URIS",
                    amqpUrl,
                    "HARRIER_AMQP_HEARTBEAT",
                    "2s",
                    "REDIS_URL",
                    redisUrl))
            .start());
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
    try (Jedis jedis = sandbox.space(RedisSpace.class).connect()) {
      return work.apply(jedis);
    }
  }

  /** The commands that reach this sandbox's database from now on. */
  List<String> monitorRedis() {
    List<String> commands = new CopyOnWriteArrayList<>();
    redis.clients.jedis.Connection connection =
        own(sandbox.space(RedisSpace.class).connect()).getConnection();
    connection.executeCommand(Protocol.Command.MONITOR);
    String ours = "[" + sandbox.space(RedisSpace.class).database() + " ";
    CompletableFuture.runAsync(
        () ->
            Stream.generate(connection::getBulkReply)
                .filter(line -> line.contains(ours))
                .forEach(commands::add),
        task -> new Thread(task).start());
    return commands;
  }

  DataSource dataSource(InetSocketAddress via) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(sandbox.space(PostgresDatabase.class).jdbcUrl(via));
    return source;
  }

  /** Returns the first column, if there is one. */
  List<String> sql(String text) {
    List<String> rows = new ArrayList<>();
    try (java.sql.Connection connection = sandbox.space(PostgresDatabase.class).connect();
        Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(text) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        rows.add(result.getString(1));
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(e);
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

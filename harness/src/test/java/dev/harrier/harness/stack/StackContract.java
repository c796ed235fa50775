package dev.harrier.harness.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import dev.harrier.harness.stack.ToxicProxy.Direction;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.harness.stack.store.mongodb.MongoStore;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.stack.store.redis.RedisStore;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** What every kind of stack must do. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class StackContract implements StoreContract {
  static final Map<String, Object> QUORUM = Map.of("x-queue-type", "quorum");

  public Stack stack;
  Sandbox sandbox;

  abstract Stack startStack(Path logs);

  @Override
  public Stack stack() {
    return stack;
  }

  @Nested
  @Tag("slow")
  @TestInstance(TestInstance.Lifecycle.PER_CLASS)
  class MongoDb implements StoreContract {
    @Override
    public Stack stack() {
      return stack;
    }

    @Override
    public Stream<String> stores() {
      return Stream.of(MongoStore.ID);
    }
  }

  /** A machine with Docker needs nothing else, so there the native stack may be out of reach. */
  static boolean nativeIsOwed() {
    return Stacks.diagnose(request(StackKind.NATIVE, Path.of(""))).problems().isEmpty()
        || Stacks.diagnose(StackRequest.of(Path.of(""))).kind() != StackKind.DOCKER;
  }

  static StackRequest request(StackKind kind, Path logs) {
    return StackRequest.of(logs).withKind(kind).withSetting("harrier.toxiproxy", "required");
  }

  @BeforeAll
  void start(@TempDir Path logs) {
    stack = startStack(logs);
  }

  @AfterAll
  void stop() {
    if (stack != null) {
      stack.close();
    }
  }

  @BeforeEach
  void openSandbox() {
    sandbox = stack.openSandbox();
  }

  @AfterEach
  void closeSandbox() {
    sandbox.close();
    assertThat(stack.problems()).isEmpty();
  }

  @Test
  void namesItsProgramsAndKeepsPasswordsOutOfTheirLogs() throws Exception {
    sandbox.connectionFactory().newConnection().close();

    StackVersions info = stack.info();
    assertThat(List.of(info.rabbitmq(), info.stores().get("Redis"), info.toxiproxy().orElseThrow()))
        .allMatch(version -> version.matches("\\d+\\.\\d+\\.\\d+"));
    assertThat(stack.logFiles())
        .isNotEmpty()
        .allSatisfy(
            log ->
                assertThat(log)
                    .content(UTF_8)
                    .doesNotContain(
                        sandbox.password(), sandbox.space(RedisSpace.class).password()));
  }

  @Test
  void sandboxesAreApartAndLeaveNothing() throws Exception {
    Sandbox other = stack.openSandbox();
    ConnectionFactory byUrl = new ConnectionFactory();
    byUrl.setUri(other.amqpUrl(other.amqpNodes().get(0).address()));
    byUrl.newConnection().close();
    byUrl.setVirtualHost(sandbox.vhost());
    assertThatThrownBy(byUrl::newConnection).rootCause().hasMessageContaining("NOT_ALLOWED");

    try (Jedis theirs = other.space(RedisSpace.class).connect()) {
      theirs.set("key", "theirs");

      Thread.currentThread().interrupt();
      other.close();
      assertThat(Thread.interrupted()).isTrue();

      assertThat(theirs.dbSize()).isZero();
    }
    assertThat(stack.management().get("vhosts").findValuesAsText("name"))
        .contains(sandbox.vhost())
        .doesNotContain(other.vhost());
    assertThat(stack.management().get("users").findValuesAsText("name"))
        .doesNotContain(other.user());
  }

  @Test
  void countsAreNoOlderThanTheStatedLag() throws Exception {
    try (Connection connection = sandbox.connectionFactory().newConnection("holder")) {
      Channel channel = connection.createChannel();
      channel.queueDeclare("classic ü/q", true, false, false, Map.of("x-dead-letter-exchange", ""));
      channel.queueDeclare("quorum", true, false, false, QUORUM);
      channel.queueDeclare(
          "stuck",
          true,
          false,
          false,
          Map.of(
              "x-queue-type",
              "quorum",
              "x-overflow",
              "reject-publish",
              "x-dead-letter-strategy",
              "at-least-once",
              "x-dead-letter-exchange",
              "missing"));
      stack
          .management()
          .put(
              Map.of(
                  "pattern", "^quorum$", "definition", Map.of("dead-letter-exchange", "by-policy")),
              "policies/{}/own",
              sandbox.vhost());
      sandbox.setOperatorPolicy("limit", "^quorum$", Map.of("max-length", 1000));
      publish(channel, "stuck", 1);
      channel.basicReject(channel.basicGet("stuck", false).getEnvelope().getDeliveryTag(), false);
      CountDownLatch held = new CountDownLatch(4);
      channel.basicQos(2);
      for (String queue : List.of("classic ü/q", "quorum")) {
        publish(channel, queue, 5);
        channel.basicConsume(queue, false, (tag, delivery) -> held.countDown(), tag -> {});
      }
      assertThat(held.await(10, TimeUnit.SECONDS)).isTrue();

      withinLag(
          () ->
              assertThat(sandbox.queues())
                  .map(StackContract::describe)
                  .containsExactly(
                      "classic ü/q: classic Optional[] Optional.empty 3 2 0 0 1",
                      "quorum: quorum Optional[by-policy] Optional.empty 3 2 0 0 1",
                      "stuck: quorum Optional[missing] Optional.empty 0 0 0 1 0"));
      withinLag(
          () ->
              assertThat(sandbox.connections())
                  .extracting(BrokerConnection::clientName)
                  .containsExactly("holder"));

      sandbox.closeConnection(sandbox.connections().get(0));
      await().until(() -> !connection.isOpen());
    } catch (com.rabbitmq.client.AlreadyClosedException closedByTheBroker) {
      assertThat(closedByTheBroker).hasMessageContaining("CONNECTION_FORCED");
    }
    try (Connection connection = sandbox.connectionFactory().newConnection()) {
      Channel channel = connection.createChannel();
      await().until(() -> channel.messageCount("quorum") == 5);
    }
  }

  @Test
  void importsATopology() {
    sandbox.importDefinitions(
        """
        {"exchanges": [{"name": "orders", "type": "topic", "durable": true, "auto_delete": false, "arguments": {}}],
         "queues": [{"name": "work", "durable": true, "auto_delete": false, "arguments": {}}],
         "bindings": [{"source": "orders", "destination": "work", "destination_type": "queue", "routing_key": "a.#", "arguments": {}}]}
        """);

    assertThat(sandbox.bindings()).containsExactly(new Binding("orders", "work", true, "a.#"));

    sandbox.deleteQueue("work");
    assertThat(sandbox.bindings()).isEmpty();
    assertThat(sandbox.queues()).isEmpty();
  }

  @Test
  void aProxyCarriesAmqpUntilItIsClosed() throws Exception {
    ToxicProxy proxy = stack.toxiproxy().orElseThrow().open(sandbox.amqpNodes().get(0));
    Connection connection = sandbox.connectionFactory(proxy.address()).newConnection();
    assertThat(connection.createChannel().isOpen()).isTrue();

    proxy.freeze(Direction.BOTH);
    proxy.close();
    proxy.close();

    await().until(() -> !connection.isOpen());
  }

  @Test
  void aFrozenDirectionCarriesNothingAndTheOtherStillFlows() {
    try (ToxicProxy down = redisProxy();
        ToxicProxy up = redisProxy();
        Jedis direct = sandbox.space(RedisSpace.class).connect();
        Jedis deaf = through(down);
        Jedis mute = through(up)) {
      down.freeze(Direction.DOWN);
      up.freeze(Direction.UP);
      deaf.getConnection().setSoTimeout(300);
      mute.getConnection().setSoTimeout(300);

      assertThatThrownBy(() -> deaf.set("deaf", "sent"))
          .hasRootCauseInstanceOf(SocketTimeoutException.class);
      assertThatThrownBy(() -> mute.set("mute", "sent"))
          .hasRootCauseInstanceOf(SocketTimeoutException.class);
      assertThat(direct.keys("*")).containsExactly("deaf");
    }
  }

  @Test
  void aShapeSlowsAProxyUntilItIsLifted() {
    String large = "x".repeat(30_000);
    try (ToxicProxy proxy = redisProxy();
        Jedis jedis = through(proxy)) {
      proxy.shape(new Toxics(Duration.ofMillis(150), Duration.ZERO, 0, 0));
      assertThat(timeOf(jedis::ping)).isGreaterThan(Duration.ofMillis(290));

      proxy.shape(new Toxics(Duration.ZERO, Duration.ZERO, 100, 1000));
      assertThat(timeOf(() -> assertThat(jedis.echo(large)).isEqualTo(large)))
          .isGreaterThan(Duration.ofMillis(450));

      proxy.shape(Toxics.NONE);
      assertThat(timeOf(() -> jedis.echo(large))).isLessThan(Duration.ofMillis(290));
    }
  }

  @Test
  void sixtyFourProxiesCanBeOpenAtOnce() {
    List<ToxicProxy> proxies = Stream.generate(this::redisProxy).limit(64).toList();
    for (ToxicProxy proxy : proxies) {
      try (proxy;
          Jedis jedis = through(proxy)) {
        assertThat(jedis.ping()).isEqualTo("PONG");
      }
    }
  }

  @Test
  void onlyASandboxThatAsksHasADatabaseWhichGoesWithIt() throws Exception {
    PostgresDatabase database;
    try (Sandbox withDatabase = stack.openSandbox(PostgresStore.ID)) {
      database = withDatabase.space(PostgresDatabase.class);
      database.connect().close();
    }
    assertThat(sandbox.spaces()).containsOnlyKeys(RedisStore.ID);
    assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
  }

  static void publish(Channel channel, String queue, int count) throws Exception {
    channel.confirmSelect();
    for (int i = 0; i < count; i++) {
      channel.basicPublish("", queue, MessageProperties.PERSISTENT_BASIC, new byte[16]);
    }
    channel.waitForConfirmsOrDie(30_000);
  }

  /** With no lag, the first look must be right. */
  private void withinLag(Runnable assertion) {
    if (sandbox.countLag().isZero()) {
      assertion.run();
    } else {
      await().atMost(sandbox.countLag()).untilAsserted(assertion::run);
    }
  }

  private ToxicProxy redisProxy() {
    return stack.toxiproxy().orElseThrow().open(sandbox.space(RedisSpace.class).endpoint());
  }

  private Jedis through(ToxicProxy proxy) {
    return sandbox.space(RedisSpace.class).connect(proxy.address());
  }

  private static Duration timeOf(Runnable action) {
    long start = System.nanoTime();
    action.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private static String describe(QueueState queue) {
    return "%s: %s %s %s %d %d %d %d %d"
        .formatted(
            queue.name(),
            queue.type(),
            queue.deadLetterExchange(),
            queue.deadLetterRoutingKey(),
            queue.ready(),
            queue.unacknowledged(),
            queue.delayed(),
            queue.pendingDeadLetters(),
            queue.consumers());
  }
}

package dev.harrier.harness.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Source;
import dev.harrier.harness.input.Yaml;
import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.SharedStack;
import dev.harrier.harness.subject.Subject;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.subject.TopologySpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedStack.class)
class TopologyIT {
  private static final Map<String, Object> QUORUM = Map.of("x-queue-type", "quorum");

  private Sandbox sandbox;
  private Connection connection;
  private Channel channel;

  @BeforeEach
  void connect(Sandbox fresh) throws Exception {
    sandbox = fresh;
    connection = sandbox.connectionFactory().newConnection();
    channel = connection.createChannel();
    channel.confirmSelect();
  }

  @AfterEach
  void disconnect() {
    connection.abort();
  }

  private Topology prepare(Subject subject, String settings) {
    return Topology.prepare(
        sandbox, subject, Yaml.read(Source.of("queue", settings), QueueSettings.class, List.of()));
  }

  private boolean publish(Topology topology) throws Exception {
    TopologySpec route = topology.inputs().get(0).topology();
    channel.basicPublish(route.exchange(), route.routingKeyOrQueue(), null, new byte[1]);
    return channel.waitForConfirms(10_000);
  }

  private GetResponse next(String queue) {
    return await()
        .pollInterval(Duration.ofMillis(5))
        .until(() -> channel.basicGet(queue, false), Objects::nonNull);
  }

  private void requeue(String queue, int times) throws IOException {
    for (int i = 0; i < times; i++) {
      channel.basicReject(next(queue).getEnvelope().getDeliveryTag(), true);
    }
  }

  private String reasonOfNextIn(String queue) {
    return next(queue).getProps().getHeaders().get("x-first-death-reason").toString();
  }

  @Test
  void theDefaultQueueOutlastsRedeliveriesAndHoldsDeadLettersUntilTheyArrive() throws Exception {
    Topology topology = prepare(Subjects.with(""), "{}");
    channel.queueDeclare("work", true, false, false, QUORUM);
    publish(topology);
    requeue("work", 25);
    sandbox.deleteQueue("work.dead");

    channel.basicReject(next("work").getEnvelope().getDeliveryTag(), false);

    await()
        .untilAsserted(
            () ->
                assertThat(sandbox.queues())
                    .extracting(QueueState::pendingDeadLetters)
                    .containsExactly(1L));
    assertThat(topology.roleOf("work.dead")).isEqualTo(QueueRole.PARKING);
  }

  @ParameterizedTest
  @ValueSource(strings = {"quorum", "classic"})
  void expiredMessagesAreDeadLettered(String type) throws Exception {
    Topology topology =
        prepare(
            Subjects.with("topology: {queue: 'a+b (é)', exchange: shop, routing-key: placed}"),
            "{ttl: 50ms, delivery-limit: 3, type: " + type + "}");
    publish(topology);

    assertThat(reasonOfNextIn("a+b (é).dead")).isEqualTo("expired");
    assertThat(sandbox.queues()).extracting(QueueState::type).containsOnly(type);
  }

  @Test
  void aFullQueueRefusesAndADeletedOneComesBackAsItWas() throws Exception {
    Topology topology =
        prepare(Subjects.with("topology: {dead-letter: false}"), "{type: classic, max-length: 1}");
    sandbox.deleteQueue("work");
    topology.declarer().beforeStart();

    assertThat(List.of(publish(topology), publish(topology))).containsExactly(true, false);
    assertThat(sandbox.queues())
        .extracting(QueueState::deadLetterExchange)
        .containsExactly(Optional.empty());
  }

  @Test
  void aTtlReachesAnImportedQueueBesideItsOwnPolicy(@TempDir Path home) throws Exception {
    Files.copy(
        Path.of("../scenarios/examples/python-payments/definitions.json"), home.resolve("d.json"));
    Topology topology =
        prepare(
            Subjects.with(
                home,
                "topology: {definitions: d.json, queue: payments.due, exchange: invoices, routing-key: due}"),
            "{ttl: 50ms}");
    assertThat(topology.confirm()).isEmpty();
    publish(topology);

    assertThat(reasonOfNextIn("payments.failed")).isEqualTo("expired");
    assertThat(topology.roleOf("payments.failed")).isEqualTo(QueueRole.PARKING);
  }

  @Test
  void aDeliveryLimitReachesTheServicesOwnQueue() throws Exception {
    Topology topology =
        prepare(Subjects.with("topology: {declared-by: service}"), "{delivery-limit: 1}");
    assertThat(sandbox.queues()).isEmpty();
    channel.queueDeclare("dead", true, false, false, null);
    channel.queueDeclare(
        "work",
        true,
        false,
        false,
        Map.of(
            "x-queue-type",
            "quorum",
            "x-dead-letter-exchange",
            "",
            "x-dead-letter-routing-key",
            "dead"));
    topology.confirm();
    publish(topology);

    requeue("work", 2);

    assertThat(reasonOfNextIn("dead")).isEqualTo("delivery_limit");
    assertThat(topology.roleOf("dead")).isEqualTo(QueueRole.PARKING);
  }

  @Test
  void anUnlistedQueueIsParkingOnlyIfItIsADeadEndForDeadLetters() throws Exception {
    Topology topology =
        prepare(
            Subjects.with(
                "topology: {declared-by: service, exchange: shop, delay-queues: ['${queue}.retry.*'], parking-queues: ['work.*']}"),
            "{}");
    channel.exchangeDeclare("shop", "direct");
    channel.queueDeclare(
        "work",
        true,
        false,
        false,
        Map.of("x-dead-letter-exchange", "shop", "x-dead-letter-routing-key", "failed"));
    channel.queueDeclare("returns", true, false, false, Map.of("x-dead-letter-exchange", "shop"));
    for (String queue : List.of("dead", "handled", "audit")) {
      channel.queueDeclare(queue, true, false, false, null);
    }
    for (String route :
        List.of("work:work", "audit:work", "dead:failed", "returns:failed", "handled:failed")) {
      channel.queueBind(route.split(":")[0], "shop", route.split(":")[1]);
    }
    channel.basicConsume("handled", (tag, delivery) -> {}, tag -> {});

    assertThat(topology.confirm())
        .anyMatch(note -> note.contains("own classic queue"))
        .anyMatch(note -> note.contains("Nothing consumes audit"));
    assertThat(Stream.of("work", "handled", "audit", "workXparked").map(topology::roleOf))
        .containsOnly(QueueRole.WORK);
    assertThat(Stream.of("dead", "work.parked").map(topology::roleOf))
        .containsOnly(QueueRole.PARKING);
    assertThat(Stream.of("work.retry.100", "returns").map(topology::roleOf))
        .containsOnly(QueueRole.DELAY);
    assertThat(topology.roleOf(channel.queueDeclare().getQueue())).isEqualTo(QueueRole.OUTPUT);
  }

  @Test
  void aFileThatDoesNotMatchTheServiceIsRefused() throws Exception {
    channel.queueDeclare("orders", true, false, false, null);

    assertThatThrownBy(
            prepare(Subjects.with("topology: {declared-by: service, queue: order}"), "{}")::confirm)
        .isInstanceOf(InputException.class)
        .hasMessageContaining("Did you mean \"orders\"?");
    assertThatThrownBy(
            prepare(
                    Subjects.with(
                        "topology: {declared-by: service, queue: orders, exchange: shop}"),
                    "{}")
                ::confirm)
        .hasMessageContaining("unknown exchange \"shop\"");
  }

  @Test
  void eachOfSeveralQueuesHasItsOwnRouteDeadLetterQueueAndDelayQueues() throws Exception {
    Subject subject =
        Subjects.with(
            "topology: {delay-queues: ['${queue}.wait']}\nqueues: [{queue: a, exchange: shop, routing-key: one}, {queue: b, exchange: shop}]");
    Topology topology = prepare(subject, "{}");

    for (String key : List.of("one", "b", "b")) {
      channel.basicPublish("shop", key, null, new byte[1]);
    }
    channel.waitForConfirmsOrDie();

    assertThat(List.of(channel.messageCount("a"), channel.messageCount("b")))
        .containsExactly(1L, 2L);
    assertThat(Stream.of("a", "b.dead", "a.wait", "b.wait").map(topology::roleOf))
        .containsExactly(QueueRole.WORK, QueueRole.PARKING, QueueRole.DELAY, QueueRole.DELAY);
    assertThat(topology.workQueues())
        .extracting(QueueState::deadLetterRoutingKey)
        .containsExactly(Optional.of("a.dead"), Optional.of("b.dead"));
  }
}

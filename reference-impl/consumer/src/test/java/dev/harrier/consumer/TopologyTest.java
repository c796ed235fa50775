package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.GetResponse;
import dev.harrier.harness.wire.Link;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TopologyTest extends RigTestBase {
  @OnBothQueueTypes
  void anExpiredMessageIsDeadLettered(QueueType type) {
    rig.broker().declare(type.spec(QUEUE).withTtl(Duration.ofMillis(50)).withMaxBytes(1 << 20));
    rig.publish(ids(0, 5));

    eventually(() -> assertThat(rig.ready(QUEUE + ".dead")).isEqualTo(5));
  }

  @Test
  void aMessageThatKeepsComingBackIsDeadLetteredAtTheLimit() {
    assertThat(QueueSpec.quorum(QUEUE).arguments()).containsEntry("x-delivery-limit", 100L);
    rig.broker().declare(QueueSpec.quorum(QUEUE).withDeliveryLimit(2));
    rig.publish("a");

    for (int crash = 0; crash < 3; crash++) {
      eventually(
          () ->
              assertThat(rig.<GetResponse>amqp(channel -> channel.basicGet(QUEUE, false)))
                  .isNotNull());
    }

    eventually(() -> assertThat(rig.ready(QUEUE + ".dead")).isOne());
  }

  @Test
  void anExchangeAndItsBindingsAreDeclaredAgainAfterAReconnect() {
    Link wire = rig.amqpWire();
    QueueSpec spec =
        QueueSpec.classic(QUEUE)
            .boundTo(ExchangeSpec.topic("shop"), "order.*", "refund.*")
            .boundTo(ExchangeSpec.fanout("all"));
    QueueConsumer consumer =
        rig.brokerVia(wire)
            .consumer(spec)
            .onChange(rig.events::add)
            .start(Inbox.redis(), APPEND)
            .await(State.ONLINE, PATIENCE);

    Stream.of("shop", "all").forEach(name -> rig.amqp(channel -> channel.exchangeDelete(name)));
    wire.network().reset();
    eventually(() -> assertThat(rig.states()).endsWith(State.RECOVERING, State.ONLINE));

    for (String key : List.of("stock.low", "order.paid", "refund.made")) {
      rig.broker().publisher(new Destination("shop", key)).publish(Outgoing.of("").withId(key));
    }
    rig.broker().publisher(new Destination("all", "any")).publish(Outgoing.of("").withId("any"));
    rig.assertEffects(consumer, List.of("order.paid", "refund.made", "any"));
  }

  @OnBothQueueTypes
  void aHigherPriorityComesFirstOrTheQueueIsRefused(QueueType type) {
    QueueSpec spec = type.spec(QUEUE).withPriorities(9);
    String version =
        rig.amqp(channel -> channel.getConnection().getServerProperties().get("version") + "");
    if (type == QueueType.QUORUM && version.startsWith("3.")) {
      assertThatThrownBy(() -> rig.broker().declare(spec))
          .isInstanceOf(RefusedException.class)
          .hasMessageContainingAll("from RabbitMQ 4.0", version);
      return;
    }
    rig.broker().declare(spec);

    rig.send(QUEUE, List.of(withPriority("low", 1), withPriority("high", 9)));

    assertThat(rig.takeIds(QUEUE)).containsExactly("high", "low");
  }

  @OnBothQueueTypes
  void aStandbyTakesTheBacklogOnceTheSingleActiveConsumerHasDrained(QueueType type) {
    QueueSpec spec = type.spec(QUEUE).withSingleActiveConsumer();
    QueueConsumer active =
        rig.broker()
            .consumer(spec)
            .prefetch(Prefetch.fixed(5))
            .start(
                Inbox.redis(),
                message -> {
                  Thread.sleep(50);
                  return gated().handle(message);
                })
            .await(State.ONLINE, PATIENCE);
    QueueConsumer standby =
        rig.broker().consumer(spec).start(Inbox.redis(), APPEND).await(State.ONLINE, PATIENCE);
    rig.publish(ids(0, 50));
    eventually(() -> assertThat(active.stats().held()).isEqualTo(5));
    assertThat(standby.stats().received()).isZero();

    active.goOffline("test", "hand over");
    gate.countDown();

    eventually(() -> assertThat(rig.effects()).isEqualTo(ids(0, 50)));
    assertThat(standby.stats().applied()).isPositive();
  }

  private static Outgoing withPriority(String id, int priority) {
    return new Outgoing(
        new AMQP.BasicProperties.Builder().messageId(id).priority(priority).build(), new byte[0]);
  }

  @Test
  void aSpecThatNoBrokerWouldTakeIsRejected() {
    assertThatThrownBy(() -> QueueSpec.quorum(QUEUE).withPriorities(32))
        .hasMessage("the highest priority must be from 1 to 31, got 32");
    assertThatThrownBy(() -> ExchangeSpec.topic("amq.topic")).hasMessageContaining("broker's own");
    assertThatThrownBy(() -> QueueSpec.quorum(QUEUE).boundTo(ExchangeSpec.direct("shop")))
        .hasMessageContaining("needs a routing key");
  }

  @OnBothQueueTypes
  void aClashNamesTheArgument(QueueType type) {
    Broker broker = rig.broker();
    broker.declare(type.spec(QUEUE));

    assertThatThrownBy(() -> broker.declare(type.spec(QUEUE).withMaxLength(5)))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("orders", "'x-max-length'");
  }

  @OnBothQueueTypes
  void onlyEmptyAndUnusedQueuesAreRetiredAndShutdownDeletesNone(QueueType type) {
    Broker broker = rig.broker();
    Stream.of("empty", "full", "filled-meanwhile").forEach(name -> broker.declare(type.spec(name)));
    rig.publish("full", List.of("a"));
    rig.consumer(broker, type).start(Inbox.redis(), APPEND).await(State.ONLINE, PATIENCE);

    CompletableFuture<List<String>> retired =
        broker.retire(Duration.ofSeconds(2), "empty", "full", "filled-meanwhile", QUEUE, "missing");
    rig.publish("filled-meanwhile", List.of("b"));

    assertThat(retired).succeedsWithin(PATIENCE).isEqualTo(List.of("empty"));
    assertThat(rig.states()).containsExactly(State.ONLINE);
    broker.close();
    assertThat(rig.sandbox.queues())
        .map(queue -> queue.name())
        .contains("full", "filled-meanwhile", QUEUE, QUEUE + ".parked", QUEUE + ".retry.10000ms")
        .doesNotContain("empty");
  }
}

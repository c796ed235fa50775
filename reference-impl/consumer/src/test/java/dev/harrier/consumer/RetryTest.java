package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetryTest extends RigTestBase {
  private static final Retry QUICK = Retry.defaults().withFirstDelay(Duration.ofMillis(100));
  private static final RedisHandler FAIL =
      message -> {
        throw new IllegalStateException("no stock");
      };

  @OnBothQueueTypes
  void poisonGoesThroughEveryTierAndIsParkedWithItsCause(QueueType type) {
    Broker broker = rig.broker();
    List<Long> times = new CopyOnWriteArrayList<>();
    List<Integer> attempts = new CopyOnWriteArrayList<>();
    QueueConsumer consumer =
        rig.consumer(broker, type)
            .retry(QUICK.withBackoff(2))
            .start(
                Inbox.redis(),
                message -> {
                  if (!message.id().equals("poison")) {
                    return APPEND.handle(message);
                  }
                  times.add(NANOSECONDS.toMillis(System.nanoTime()));
                  attempts.add(message.attempt());
                  Arrays.fill(message.body(), (byte) 0);
                  return FAIL.handle(message);
                });
    rig.send(QUEUE, List.of(Outgoing.of("{}").withId("poison").withHeader("tenant", "acme")));
    rig.publish(ids(0, 20));
    eventually(() -> assertThat(consumer.stats().parked()).isOne());

    assertThat(attempts).containsExactly(1, 2, 3, 4, 5, 6, 7);
    for (int step = 0; step < 3; step++) {
      assertThat(times.get(step + 4) - times.get(step + 3))
          .isGreaterThanOrEqualTo((100L << step) - 1);
    }
    ParkedMessages.Parked parked = broker.parked(QUEUE).list(10).get(0);
    assertThat(parked.failures()).isEqualTo(7);
    assertThat(parked.cause()).isEqualTo("java.lang.IllegalStateException: no stock");
    assertThat(parked.message().id()).isEqualTo("poison");
    assertThat(parked.message().text()).isEqualTo("{}");
    assertThat(parked.message().header("tenant")).contains("acme");
    assertThat(parked.message().header("x-death")).isEmpty();
    rig.assertEffects(consumer, ids(0, 20));
  }

  @OnBothQueueTypes
  void theCountSurvivesARestart(QueueType type) {
    Retry retry = Retry.defaults().withImmediate(1).withFirstDelay(Duration.ofSeconds(1));
    QueueConsumer first = rig.consumer(type).retry(retry).start(Inbox.redis(), FAIL);
    rig.publish("a");
    eventually(() -> assertThat(first.stats().retried()).isGreaterThanOrEqualTo(2));
    first.close();

    CompletableFuture<Integer> attempt = new CompletableFuture<>();
    rig.consumer(type)
        .retry(retry)
        .start(Inbox.none(), message -> attempt.complete(message.attempt()));
    assertThat(attempt).succeedsWithin(PATIENCE).isEqualTo((int) first.stats().retried() + 1);
  }

  @OnBothQueueTypes
  void parkedMessagesSurviveListingAndAreReplayedWithAFreshCount(QueueType type) {
    Broker broker = rig.broker();
    AtomicBoolean mended = new AtomicBoolean();
    QueueConsumer consumer =
        rig.consumer(broker, type)
            .start(
                Inbox.redis(),
                message -> {
                  if (!mended.get()) {
                    throw new IllegalStateException(new DoNotRetryException("malformed"));
                  }
                  return RedisEffects.create()
                      .rpush("effects", message.id() + "/" + message.attempt());
                });
    rig.publish("a", "b", "c");
    eventually(() -> assertThat(consumer.stats().parked()).isEqualTo(3));
    assertThat(consumer.stats().retried()).isZero();

    ParkedMessages parked = broker.parked(QUEUE);
    for (int look = 0; look < 25; look++) {
      assertThat(parked.list(10))
          .map(p -> p.message().id())
          .containsExactlyInAnyOrder("a", "b", "c");
    }
    mended.set(true);
    assertThat(parked.replay(p -> !p.message().id().equals("b"))).isEqualTo(2);

    rig.assertEffects(consumer, List.of("a/1", "c/1"));
    assertThat(parked.list(10)).map(p -> p.message().id()).containsExactly("b");
  }

  @OnBothQueueTypes
  void theOriginalIsKeptUntilItsCopyIsRouted(QueueType type) {
    QueueConsumer consumer =
        rig.consumer(type)
            .retry(QUICK.withImmediate(0).withDelayed(0))
            .start(Inbox.redis(), FAIL)
            .await(State.ONLINE, PATIENCE);
    rig.amqp(channel -> channel.queueDelete(QUEUE + ".parked"));

    rig.publish("a");

    eventually(() -> assertThat(consumer.stats().parked()).isOne());
    assertThat(rig.takeIds(QUEUE + ".parked")).containsExactly("a");
  }

  @OnBothQueueTypes
  void aCopyKeepsItsRouteAndShedsWhatWouldMisdirectIt(QueueType type) {
    Broker broker = rig.broker();
    broker.declare(type.spec("bystander"));
    broker.declare(type.spec(QUEUE).boundTo("amq.topic", "order.*"));
    QueueConsumer consumer =
        broker.consumer(QUEUE).retry(QUICK.withDelayed(1)).start(Inbox.redis(), FAIL);
    AMQP.BasicProperties properties =
        new AMQP.BasicProperties.Builder()
            .messageId("a")
            .expiration("60000")
            .userId(rig.sandbox.user())
            .headers(Map.of("CC", List.of("bystander")))
            .build();

    broker
        .publisher(new Destination("amq.topic", "order.paid"))
        .publish(new Outgoing(properties, new byte[0]))
        .orThrow();
    eventually(() -> assertThat(consumer.stats().parked()).isOne());

    Message parked = broker.parked(QUEUE).list(1).get(0).message();
    assertThat(parked.exchange() + " " + parked.routingKey()).isEqualTo("amq.topic order.paid");
    assertThat(parked.properties().getExpiration()).isNull();
    assertThat(parked.properties().getUserId()).isNull();
    assertThat(rig.ready("bystander")).isZero();
  }

  @OnBothQueueTypes
  void aMessageWithNoIdIsParkedUnlessAKeyFunctionGivesOne(QueueType type) {
    Broker broker = rig.broker();
    QueueConsumer strict = rig.consumer(broker, type).start(Inbox.redis(), APPEND);
    rig.send(QUEUE, List.of(Outgoing.of("order-7"), Outgoing.of("order-7")));
    eventually(() -> assertThat(strict.stats().parked()).isEqualTo(2));
    strict.close();
    assertThat(broker.parked(QUEUE).list(2))
        .hasSize(2)
        .allMatch(p -> p.cause().contains("has no id"));

    QueueConsumer keyed = broker.consumer(QUEUE).key(Message::text).start(Inbox.redis(), APPEND);
    broker.parked(QUEUE).replay(p -> true);

    eventually(() -> assertThat(keyed.stats().duplicates()).isOne());
    rig.assertEffects(keyed, List.of("order-7"));
  }

  @Test
  void anIdThatCouldBeMistakenForAnotherIsParked() {
    QueueConsumer consumer =
        rig.consumer(QueueType.CLASSIC).key(Message::text).start(Inbox.redis(), APPEND);
    rig.send(
        QUEUE,
        List.of(
            Outgoing.of(new byte[] {-128}),
            Outgoing.of(new byte[] {-127}),
            Outgoing.of("x".repeat(601))));

    eventually(() -> assertThat(consumer.stats().parked()).isEqualTo(3));
    assertThat(rig.effects()).isEmpty();
  }

  @Test
  void anOutageThatAHandlerReportsUsesNoRetry() {
    AtomicInteger calls = new AtomicInteger();
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM)
            .retry(QUICK.withImmediate(0).withDelayed(0))
            .start(
                Inbox.redis(),
                message -> {
                  if (calls.incrementAndGet() < 4) {
                    throw new UnavailableException("the bank is closed");
                  }
                  return APPEND.handle(message);
                });
    rig.publish("a");

    rig.assertEffects(consumer, List.of("a"));
    assertThat(consumer.stats().received()).isOne();
  }
}

package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.BrokerControl;
import dev.harrier.harness.stack.store.redis.RedisStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class ServerFaultsIT extends RigTestBase {
  @Test
  void aMemoryAlarmBlocksOnlyPublishingAndCausesNoReconnect() {
    BrokerControl control = Rig.stack().broker().orElseThrow();
    Broker broker = rig.broker();
    broker.declare(QueueSpec.quorum("out"));
    QueueConsumer consumer = rig.consumer(broker, QueueType.QUORUM).start(Inbox.redis(), gated());
    Publisher publisher =
        broker.publisher(
            Destination.queue("out"), Confirms.async().withResendAfter(Duration.ofSeconds(2)));
    publisher.publish(Outgoing.of("").withId("before")).orThrow();
    rig.publish(ids(0, 150));
    List<String> connections = rig.connections();

    CompletableFuture<Receipt> blocked;
    control.memoryAlarm(true);
    try {
      blocked = publisher.publishAsync(Outgoing.of("").withId("during"));
      eventually(() -> assertThat(publisher.blockedBy()).contains("low on memory"));
      gate.countDown();
      eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(150));
      Confirms pastTheSilenceLimit = Confirms.single().withDeadline(Duration.ofSeconds(4));
      Receipt late =
          broker.publisher(Destination.queue("out"), pastTheSilenceLimit).publish(Outgoing.of(""));
      assertThat(late.status()).isEqualTo(Receipt.Status.REFUSED);
      assertThat(late.reason()).contains("low on memory");
    } finally {
      control.memoryAlarm(false);
    }

    assertThat(blocked).succeedsWithin(PATIENCE).matches(Receipt::isConfirmed);
    assertThat(rig.takeIds("out")).containsExactly("before", "during");
    assertThat(rig.connections()).containsExactlyInAnyOrderElementsOf(connections);
  }

  @Test
  void workGoesOnAfterRedisIsKilledAndHasForgottenItsScripts() {
    ConsumerBuilder builder = rig.consumer(QueueType.QUORUM);
    rig.publish(ids(0, 5000));
    QueueConsumer consumer =
        builder.start(
            Inbox.redis(),
            message -> (message.id().equals("m2500") ? gated() : APPEND).handle(message));
    eventually(() -> assertThat(consumer.stats().applied()).isPositive());

    Rig.stack().store(RedisStore.ID).kill();
    try {
      gate.countDown();
      eventually(() -> assertThat(consumer.isReady()).isFalse());
    } finally {
      Rig.stack().store(RedisStore.ID).start();
    }

    rig.assertEffects(consumer, ids(0, 5000));
    assertThat(consumer.stats().retried()).isZero();
  }

  @Test
  void aWriteThatRedisAlwaysRefusesIsItsMessagesFailureAndNoOutage() {
    rig.redis(jedis -> jedis.configSet("proto-max-bulk-len", "1mb"));
    try {
      ConsumerBuilder builder =
          rig.consumer(QueueType.QUORUM).retry(Retry.defaults().withDelayed(0));
      rig.publish("m0", "huge", "m1");

      QueueConsumer consumer =
          builder.start(
              Inbox.redis(),
              message ->
                  APPEND
                      .handle(message)
                      .set("text", "x".repeat(message.id().equals("huge") ? 2 << 20 : 1)));

      eventually(() -> assertThat(consumer.stats().parked()).isOne());
      rig.assertEffects(consumer, ids(0, 2));
    } finally {
      rig.redis(jedis -> jedis.configSet("proto-max-bulk-len", "512mb"));
    }
  }

  @Test
  void aRedisThatMayEvictIsRefusedFromTheStart() {
    rig.redis(
        jedis -> jedis.configSet(Map.of("maxmemory", "1gb", "maxmemory-policy", "volatile-lru")));
    QueueConsumer consumer;
    try {
      consumer =
          rig.consumer(QueueType.CLASSIC)
              .start(Inbox.redis(), APPEND)
              .await(State.ONLINE, Rig.PATIENCE);
      assertThat(consumer.isReady()).isFalse();
      assertThat(consumer.problem().orElse("")).contains("noeviction");
      rig.publish("a");
      eventually(
          () -> assertThat(consumer.stats().stalled()).isGreaterThan(Duration.ofMillis(200)));
      assertThat(rig.effects()).isEmpty();
    } finally {
      rig.redis(
          jedis -> jedis.configSet(Map.of("maxmemory", "0", "maxmemory-policy", "noeviction")));
    }
    rig.assertEffects(consumer, List.of("a"));
  }
}

package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

class RedisInboxTest extends RigTestBase {
  @OnBothQueueTypes
  void simultaneousDuplicatesTakeEffectOnce(QueueType type) {
    List<QueueConsumer> consumers =
        Stream.generate(
                () ->
                    rig.consumer(type)
                        .concurrency(2)
                        .start(Inbox.redis(), APPEND)
                        .await(State.ONLINE, PATIENCE))
            .limit(3)
            .toList();

    rig.publish(ids(0, 300).stream().flatMap(id -> Stream.of(id, id, id)).toList());

    eventually(
        () ->
            assertThat(consumers.stream().mapToLong(c -> c.stats().duplicates()).sum())
                .isEqualTo(600));
    rig.assertEffects(consumers.get(0), ids(0, 300));
  }

  @Test
  void recordsAreScopedByGroupAndExpire() {
    Broker broker = rig.broker();
    QueueConsumer billing =
        broker.consumer(QueueSpec.quorum("a")).group("x").start(Inbox.redis(), APPEND);
    QueueConsumer shipping =
        broker
            .consumer(QueueSpec.quorum("b"))
            .group("x:y")
            .retention(Duration.ofMinutes(5))
            .start(Inbox.redis(), APPEND);
    billing.await(State.ONLINE, PATIENCE);
    shipping.await(State.ONLINE, PATIENCE);

    rig.publish("a", List.of("1", "y:1"));
    rig.publish("b", List.of("1"));

    rig.assertEffects(billing, List.of("1", "1", "y:1"));
    assertThat(rig.<Long>redis(jedis -> jedis.ttl("harrier:inbox:v1:x:1")))
        .isBetween(86_300L, 86_400L);
    assertThat(rig.<Long>redis(jedis -> jedis.ttl("harrier:inbox:v1:x%3Ay:1")))
        .isBetween(200L, 300L);
  }

  @OnBothQueueTypes
  void aDuplicateWhoseHandlerNowFailsIsNotRetried(QueueType type) {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    QueueConsumer consumer =
        rig.consumer(type)
            .start(
                Inbox.redis(),
                message -> {
                  if (!seen.add(message.id())) {
                    throw new DoNotRetryException("already shipped");
                  }
                  return APPEND.handle(message);
                });
    rig.publish("a");
    rig.assertEffects(consumer, List.of("a"));

    rig.publish("a");

    eventually(() -> assertThat(consumer.stats().duplicates()).isOne());
    assertThat(consumer.stats().parked()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aBatchLeavesWhatItsMessagesWouldOneByOne(int seed) {
    Random random = new Random(seed);
    Map<String, RedisEffects> effects = new HashMap<>();
    Map<String, List<String>> lists = Map.of("a", new ArrayList<>(), "b", new ArrayList<>());
    for (String id : ids(0, 90)) {
      RedisEffects writes = RedisEffects.create();
      effects.put(id, writes);
      String key = random.nextInt(4) == 0 ? "b" : "a";
      int draw = random.nextInt(12);
      if (draw == 0 && key.equals("b")) {
        writes.del(key);
        lists.get(key).clear();
      } else if (draw == 1 && !lists.get(key).isEmpty()) {
        writes.rpush("refused", id).sadd(key, id);
      } else {
        for (int i = 0; i < (id.equals("m40") ? 1500 : 1 + draw % 3); i++) {
          writes.rpush(key, id + "." + i);
          lists.get(key).add(id + "." + i);
        }
      }
    }
    ConsumerBuilder builder =
        rig.consumer(QueueType.CLASSIC).retry(Retry.defaults().withImmediate(0).withDelayed(0));
    rig.publish(ids(0, 90));

    QueueConsumer consumer = builder.start(Inbox.redis(), message -> effects.get(message.id()));

    eventually(
        () -> assertThat(consumer.stats().applied() + consumer.stats().parked()).isEqualTo(90));
    lists.forEach(
        (key, values) ->
            assertThat(rig.<List<String>>redis(jedis -> jedis.lrange(key, 0, -1)))
                .isEqualTo(values));
    assertThat(rig.<Boolean>redis(jedis -> jedis.exists("refused"))).isFalse();
  }

  @Test
  void aWriteThatCannotApplyLeavesNothingAndCostsItsMatesNothing() {
    rig.redis(jedis -> jedis.mset("text", "abc", "huge", Long.toString(Long.MAX_VALUE)));
    Broker broker = rig.broker();
    ConsumerBuilder builder =
        rig.consumer(broker, QueueType.QUORUM)
            .retry(Retry.defaults().withImmediate(0).withDelayed(0));
    rig.publish("m0", "type", "m1", "text", "huge", "m2");
    QueueConsumer consumer =
        builder.start(
            Inbox.redis(),
            message ->
                switch (message.id()) {
                  case "type" -> APPEND.handle(message).sadd("text", "x");
                  case "text", "huge" -> APPEND.handle(message).incrBy(message.id(), 1);
                  default -> APPEND.handle(message);
                });

    rig.assertEffects(consumer, ids(0, 3));
    assertThat(broker.parked(QUEUE).list(5))
        .map(p -> p.cause().replaceFirst(".*written: ", ""))
        .containsExactlyInAnyOrder(
            "SADD text meets a string",
            "INCRBY text does not hold an integer",
            "INCRBY huge would overflow");
    assertThat(rig.<Set<String>>redis(jedis -> jedis.keys("harrier:inbox:*"))).hasSize(3);
  }

  @Test
  void everyKindOfWriteApplies() {
    rig.redis(jedis -> jedis.sadd("old", "x") + jedis.sadd("set", "gone"));
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM)
            .start(
                Inbox.redis(),
                message ->
                    APPEND
                        .handle(message)
                        .set("string", "é'\"]]")
                        .incrBy("count", -2)
                        .hset("hash", "a", "1")
                        .hincrBy("hash", "b", 5)
                        .sadd("set", "new")
                        .srem("set", "gone")
                        .zadd("zset", 1e21, "z")
                        .xadd("stream", Map.of("k", "v"))
                        .del("old"));
    rig.publish("a", "a");

    rig.assertEffects(consumer, List.of("a"));
    try (Jedis redis = rig.sandbox.space(RedisSpace.class).connect()) {
      assertThat(redis.mget("string", "count")).containsExactly("é'\"]]", "-2");
      assertThat(redis.hgetAll("hash")).isEqualTo(Map.of("a", "1", "b", "5"));
      assertThat(redis.smembers("set")).containsExactly("new");
      assertThat(redis.zscore("zset", "z")).isEqualTo(1e21);
      assertThat(redis.xlen("stream")).isOne();
      assertThat(redis.exists("old")).isFalse();
    }
  }
}

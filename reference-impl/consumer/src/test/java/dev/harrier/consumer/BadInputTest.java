package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.APPEND;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class BadInputTest {
  @Test
  void badValuesAreRejectedAtOnceByName() {
    assertRejected(() -> Broker.builder().build(), "broker amqp: uris must not be empty");
    assertRejected(
        () -> Broker.builder().uris("amqp://127.0.0.1").redis("redis://:sec ret@127.0.0.1").build(),
        "the Redis URL must look like");
    assertRejected(() -> Prefetch.fixed(0), "prefetch must be from 1 to 65535, got 0");
    assertRejected(() -> Retry.defaults().withBackoff(1e6), "at most 30 days");
    assertRejected(() -> QueueSpec.classic("q").withDeliveryLimit(5), "only quorum queues");
    assertRejected(
        () -> QueueSpec.quorum("q").withDeliveryLimit(-1), "the delivery limit must be from 1");
    assertRejected(() -> QueueSpec.quorum("q".repeat(250)), "queue's name");
  }

  @Test
  void anInboxThatNeedsRedisSaysSo() {
    try (Broker broker = Broker.builder().uris("amqp://127.0.0.1").build()) {
      assertRejected(
          () -> broker.consumer("q").initiallyOffline().start(Inbox.redis(), APPEND),
          "needs Redis");
    }
  }

  @Test
  void writesThatCannotBeCheckedBeforehandAreRejected() {
    assertRejected(() -> RedisEffects.create().set("k", "text").incrBy("k", 1), "INCRBY after SET");
    assertRejected(() -> RedisEffects.create().rpush("k", "a").sadd("k", "b"), "SADD after RPUSH");
    assertRejected(
        () -> RedisEffects.create().hset("k", "f", "text").hincrBy("k", "f", 1),
        "HINCRBY after HSET");
    assertRejected(() -> RedisEffects.create().zadd("k", Double.NaN, "a"), "score");
    assertRejected(() -> RedisEffects.create().xadd("k", Map.of()), "fields");
  }

  private static void assertRejected(ThrowingCallable call, String message) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("sec ret");
  }
}

package dev.harrier.spring;

import static dev.harrier.spring.Service.ORDERS;
import static dev.harrier.spring.Service.withoutJpa;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.ConsumerStats;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.spring.HarrierListener.InboxKind;
import java.time.LocalDate;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

@Tag("slow")
class ListenerIT {
  @AutoClose private final Service service = new Service(PostgresStore.ID);

  ListenerIT() throws Exception {}

  record Line(String orderId, LocalDate dueOn) {}

  abstract static class Collector<T> {
    final List<T> seen = new CopyOnWriteArrayList<>();

    @HarrierListener(queue = "${shop.queue}", key = "payload[0].orderId")
    void on(T payload) {
      seen.add(payload);
    }
  }

  static class Lines extends Collector<List<Line>> {}

  @Test
  void thePayloadIsReadByBootsMapperOrElseParkedWithoutARetry() throws Exception {
    service.start(
        withoutJpa(
            "shop.queue=" + ORDERS,
            "spring.main.lazy-initialization=true",
            "spring.jackson.property-naming-strategy=SNAKE_CASE",
            "harrier.listener.retry.immediate=3"),
        Lines.class);
    String good = "[{\"order_id\": \"7\", \"due_on\": \"2030-01-02\"}]";
    List<String> bad =
        List.of("", "null", "{}", "[]", "[{}]", "[{", good + " x", good.replace("2030", "soon"));

    service.publish("first", "\uFEFF" + good + "\r\n");
    service.publish("second", good);
    for (String body : bad) {
      service.publish("bad", body);
    }

    assertThat(service.awaitSettled(bad.size() + 2))
        .extracting(ConsumerStats::duplicates, ConsumerStats::parked, ConsumerStats::retried)
        .containsExactly(1L, (long) bad.size(), 0L);
    assertThat(service.context.getBean(Lines.class).seen)
        .containsExactly(List.of(new Line("7", LocalDate.of(2030, 1, 2))));
  }

  record Reading(Date takenAt) {}

  static class ByDate {
    @HarrierListener(queue = ORDERS, key = "payload.takenAt")
    void on(Reading reading) {}
  }

  @Test
  void aKeyWhoseTextHidesADifferenceIsRefused() throws Exception {
    service.start(withoutJpa(), ByDate.class);

    service.publish("a", "{\"takenAt\": 1001}");
    service.publish("b", "{\"takenAt\": 1002}");

    assertThat(service.awaitSettled(2).parked()).isEqualTo(2);
  }

  static class Ordered {
    final List<String> done = new CopyOnWriteArrayList<>();

    @HarrierListener(queue = ORDERS, concurrency = "4", orderBy = "headers['customer']")
    void on(Message message) {
      if (message.id().equals("1") && message.attempt() == 1) {
        throw new IllegalStateException("the others must not overtake it");
      }
      done.add(message.id());
    }
  }

  @Test
  void messagesOfOneKeyKeepTheirOrderThroughARetry() throws Exception {
    service.start(
        withoutJpa("harrier.listener.retry.delayed=1", "harrier.listener.retry.first-delay=500ms"),
        Ordered.class);

    for (String id : List.of("1", "2", "3")) {
      service.publish(id, "", Map.of("customer", "ann"));
    }
    service.publish("other", "", Map.of("customer", "bob"));

    service.awaitSettled(4);
    assertThat(service.context.getBean(Ordered.class).done)
        .containsSubsequence("1", "2", "3")
        .contains("other");
  }

  static class InRedis {
    @HarrierListener(queue = ORDERS, inbox = InboxKind.REDIS)
    RedisEffects on(String body) {
      return RedisEffects.create().rpush("effects", body);
    }
  }

  @Test
  void theRedisInboxUsesBootsRedis() throws Exception {
    service.start(withoutJpa(redisSetting()), InRedis.class);

    service.publish("a", "once");
    service.publish("a", "twice");

    service.awaitSettled(2);
    try (Jedis redis = service.sandbox.space(RedisSpace.class).connect()) {
      assertThat(redis.lrange("effects", 0, -1)).containsExactly("once");
    }
  }

  static class Claiming {
    final List<String> keys = new CopyOnWriteArrayList<>();

    @HarrierListener(queue = ORDERS, inbox = InboxKind.CLAIMS)
    void on(@IdempotencyKey String key, byte[] body) {
      keys.add(key);
    }
  }

  @Test
  void aClaimsKeyIsPassed() throws Exception {
    service.start(withoutJpa(redisSetting()), Claiming.class);

    service.publish("a", "");
    service.publish("a", "");

    service.awaitSettled(2);
    assertThat(service.context.getBean(Claiming.class).keys)
        .singleElement()
        .asString()
        .matches("[0-9a-f-]{36}");
  }

  private String redisSetting() {
    RedisSpace redis = service.sandbox.space(RedisSpace.class);
    return "spring.data.redis.url=" + redis.url(redis.endpoint().address());
  }
}

package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.fleet.control.Action;
import dev.harrier.fleet.heal.Healer;
import dev.harrier.fleet.heal.HealingPolicy;
import dev.harrier.fleet.heal.Thresholds;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import dev.harrier.harness.stack.store.redis.RedisStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import redis.clients.jedis.Jedis;

@Isolated
class OutageIT extends OnARig {
  @Test
  void aRedisOutageNeverLooksLikeADeadFleet() throws Exception {
    QueueConsumer a = rig.start("a", "1");
    rig.start("b", "2");
    List<String> log = new ArrayList<>();
    Healer healer =
        new Healer(
            rig.fleet,
            "orders",
            new Thresholds(1, Duration.ofSeconds(1), null, null, null, Duration.ZERO),
            new HealingPolicy(
                List.of("true"),
                0,
                9,
                Duration.ofSeconds(1),
                Duration.ofSeconds(1),
                Action.DRAIN,
                false),
            log::add);
    String metrics = Rig.urlIn(rig.spawn("console --listen 0 --expect orders=2")) + "/metrics";
    healer.step(Duration.ofSeconds(0));

    Rig.stack().store(RedisStore.ID).kill();
    try {
      healer.alert("TooFewConsumers", null);
      healer.step(Duration.ofSeconds(1));
      assertThat(rig.run("status").code()).isEqualTo(3);
      assertThat(Rig.request(metrics, null).body())
          .contains("redis_up 0")
          .doesNotContain("harrier_fleet_consumers");
      assertThat(a.state()).isEqualTo(State.ONLINE);
    } finally {
      Rig.stack().store(RedisStore.ID).start();
    }
    try (Jedis redis = rig.sandbox.space(RedisSpace.class).connect()) {
      redis.del("harrier:presence:orders:a");
    }
    healer.alert("TooFewConsumers", null);
    healer.step(Duration.ofSeconds(2));
    eventually(() -> assertThat(rig.fleet.snapshot().instances()).hasSize(2));
    healer.step(Duration.ofSeconds(7));

    assertThat(log)
        .map(line -> line.split("[:,.]")[0])
        .containsExactly(
            "Watching orders", "The fleet cannot be seen", "Redis is back", "Watching orders");
    rig.ok("offline a --reason afterwards");
  }
}

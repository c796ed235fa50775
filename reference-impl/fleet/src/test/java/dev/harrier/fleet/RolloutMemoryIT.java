package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;

/** What a rollout has decided outlasts later commands, and a Redis that loses data. */
class RolloutMemoryIT extends OnARig {
  private static final String NOW = " --measure 0s --reason test";
  private static final String ORDERS = "harrier:orders:v1";

  private static List<QueueConsumer> consuming(List<QueueConsumer> consumers) {
    return consumers.stream().filter(each -> each.state().isSubscribed()).toList();
  }

  @Test
  void aRolledBackVersionStaysOutUntilItIsNamed() {
    List<QueueConsumer> stable = rig.start("1.0.0", 4);
    List<QueueConsumer> bad = rig.start("2.0.0", 2);
    rig.ok("canary 2.0.0 30%" + NOW);
    assertThat(rig.ok("rollback" + NOW)).contains("2.0.0 stays offline until it is named");

    List<QueueConsumer> second = rig.start("2.0.1", 2);
    rig.ok("canary 2.0.1 30%" + NOW);
    assertThat(consuming(bad)).isEmpty();
    rig.ok("rollback" + NOW);
    assertThat(rig.ok("rollback" + NOW)).contains("already rolled back");
    assertThat(rig.ok("online --group orders --reason test"))
        .contains("2.0.0 and 2.0.1 stay offline");
    assertThat(rig.run("canary 1.0.0 50%" + NOW).code()).isOne();

    assertThat(consuming(stable)).hasSize(4);
    assertThat(consuming(bad)).isEmpty();
    assertThat(consuming(second)).isEmpty();
    rig.listed(rig.describe("late", "2.0.0").start(Inbox.none(), message -> {}), State.OFFLINE);
    rig.ok("online --version 2.0.1 --reason mended");
    assertThat(consuming(second)).hasSize(2);
  }

  @Test
  void aShareForTheOldVersionDoesNotMakeItTheCanary() {
    List<QueueConsumer> stable = rig.start("1.0.0", 7);
    List<QueueConsumer> fresh = rig.start("2.0.0", 3);
    rig.ok("canary 2.0.0 30%" + NOW);
    rig.ok("canary 1.0.0 90%" + NOW);
    assertThat(consuming(fresh)).hasSize(1);

    rig.ok("rollback" + NOW);

    assertThat(consuming(stable)).hasSize(7);
    assertThat(consuming(fresh)).isEmpty();
  }

  @Test
  void aThirdVersionReplacesTheCanaryOnlyIfItIsGivenAShare() {
    List<QueueConsumer> stable = rig.start("1", 2);
    List<QueueConsumer> first = rig.start("2", 1);
    rig.ok("canary 2 50%" + NOW);
    List<QueueConsumer> second = rig.start("3", 1);

    rig.ok("canary 3 0%" + NOW);
    assertThat(List.of(stable, first, second))
        .map(each -> consuming(each).size())
        .containsExactly(1, 1, 0);
    rig.ok("canary 3 50%" + NOW);
    assertThat(List.of(stable, first, second))
        .map(each -> consuming(each).size())
        .containsExactly(1, 0, 1);
    rig.ok("rollback" + NOW);
    assertThat(List.of(stable, first, second))
        .map(each -> consuming(each).size())
        .containsExactly(2, 0, 0);
  }

  @Test
  void degradingAddsNoConsumerNowOrAtARestart() {
    List<QueueConsumer> stable = rig.start("1", 4);
    List<QueueConsumer> bad = rig.start("2", 2);
    QueueConsumer standby =
        rig.listed(
            rig.describe("standby", "1").initiallyOffline().start(Inbox.none(), message -> {}),
            State.OFFLINE);
    rig.ok("canary 2 0%" + NOW);
    rig.ok("offline v1-0 --reason test");
    rig.ok("drain v1-1 --reason test");

    assertThat(rig.ok("degrade --group orders --reason test")).contains("2 of 2", "stays so (5)");
    assertThat(rig.run("degrade v1-0 --reason test").code()).isOne();
    assertThat(rig.run("degrade --version 2 --reason test").code()).isOne();

    assertThat(stable)
        .map(QueueConsumer::state)
        .containsExactly(State.OFFLINE, State.OFFLINE, State.DEGRADED, State.DEGRADED);
    assertThat(consuming(bad)).isEmpty();
    assertThat(standby.state()).isEqualTo(State.OFFLINE);
    stable.get(0).close();
    eventually(() -> assertThat(rig.fleet.snapshot().instances()).hasSize(6));
    rig.listed(rig.describe("v1-0", "1").start(Inbox.none(), message -> {}), State.OFFLINE);
    rig.listed(rig.describe("late-2", "2").start(Inbox.none(), message -> {}), State.OFFLINE);
    rig.listed(rig.describe("late-1", "1").start(Inbox.none(), message -> {}), State.DEGRADED);
  }

  @Test
  void consumersKeepAndRestoreARollbackThatRedisHasLost() {
    List<QueueConsumer> stable = rig.start("1", 2);
    List<AuditEvent> changes = new CopyOnWriteArrayList<>();
    QueueConsumer bad =
        rig.listed(
            rig.describe("bad", "2").onChange(changes::add).start(Inbox.none(), message -> {}),
            State.ONLINE);
    rig.ok("canary 2 50%" + NOW);
    try (Jedis redis = rig.sandbox.space(RedisSpace.class).connect()) {
      Map<String, String> snapshot = redis.hgetAll(ORDERS);
      rig.ok("rollback" + NOW);
      Map<String, String> newest = redis.hgetAll(ORDERS);
      eventually(() -> assertThat(changes).last().matches(each -> each.to() == State.OFFLINE));
      changes.clear();

      Transaction restart = redis.multi();
      restart.del(ORDERS);
      restart.hset(ORDERS, snapshot);
      restart.exec();

      eventually(() -> assertThat(redis.hgetAll(ORDERS)).isEqualTo(newest));
    }
    rig.listed(rig.describe("late", "2").start(Inbox.none(), message -> {}), State.OFFLINE);
    assertThat(changes).isEmpty();
    assertThat(consuming(stable)).hasSize(2);
    rig.ok("online bad --reason later");
    assertThat(bad.state()).isEqualTo(State.ONLINE);
  }

  @Test
  void aCommandIsObeyedAfterRedisClockHasGoneBack() {
    QueueConsumer a = rig.start("a", "1");
    long future = System.currentTimeMillis() + 3_600_000;
    try (Jedis redis = rig.sandbox.space(RedisSpace.class).connect()) {
      // The revision is low, as when only consumers that restore nothing have seen the order.
      redis.hset(
          ORDERS,
          Map.of(
              "revision",
              "1",
              "GROUP:orders:",
              "sequence=" + future + "&goal=DEGRADED&operator=o&reason=r"));
    }
    eventually(
        () ->
            assertThat(rig.fleet.snapshot().instances())
                .allMatch(each -> each.presence().order() == future));

    rig.ok("online a --reason test");

    assertThat(a.state()).isEqualTo(State.ONLINE);
  }
}

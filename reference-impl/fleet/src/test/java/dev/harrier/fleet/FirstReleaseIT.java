package dev.harrier.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.fleet.control.AuditEntry;
import dev.harrier.fleet.control.FleetStatus;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/** Keys exactly as the first release's tool and consumers write them. */
class FirstReleaseIT extends OnARig {
  private static final String NOW = " --measure 0s --reason test";
  private static final String CANARY =
      "&command=canary&operator=ops&reason=release+2&withinMillis=0";
  private static final String WHO =
      "format=1 timeMillis=2000 group=orders queue=orders address=10.0.0.1 pid=7 version=1"
          + " queueDepth=3 meanHandlingMicros=4000 cpu=0.5";

  private final Jedis redis = rig.sandbox.space(RedisSpace.class).connect();

  @AfterEach
  void disconnect() {
    redis.close();
  }

  private static Map<String, String> fields(String text) {
    return Stream.of(text.split(" "))
        .collect(Collectors.toMap(each -> each.split("=")[0], each -> each.split("=")[1]));
  }

  private FleetStatus status() {
    return FleetStatus.of(rig.fleet, Map.of());
  }

  @Test
  void presenceAndTheTrailAreReadWhole() {
    redis.hset(
        "harrier:presence:orders:old",
        fields(
            WHO
                + " instance=old state=online held=5 applied=6 stalledMillis=8 run=r1 goal=online order=0"));
    for (String name : List.of("old", "stopped", "killed")) {
      redis.zadd("harrier:roster", 2, "harrier:presence:orders:" + name);
    }
    redis.xadd(
        "harrier:commands",
        new StreamEntryID(1000, 0),
        fields("format=1 target=stopped what=exit operator=ops reason=retired"));
    redis.xadd(
        "harrier:audit",
        new StreamEntryID(2001, 0),
        fields(WHO + " instance=stopped from=draining to=stopped reason=retired operator=ops"));

    assertThat(status().instances())
        .containsExactly(
            new FleetStatus.Row(
                "old",
                "orders",
                "orders",
                "1",
                "online",
                "online",
                "10.0.0.1",
                7,
                5,
                6,
                4.0,
                0.5,
                8,
                2000,
                ""));
    assertThat(status().silent()).containsExactly(new FleetStatus.Silent("killed", "orders", 2000));
    assertThat(rig.audit(10))
        .containsExactly(
            new AuditEntry(1000, "stopped", "exit", "ops", "retired"),
            new AuditEntry(2000, "stopped", "draining -> stopped", "ops", "retired"));
  }

  @Test
  void itsPromotionIsObeyedAndCanBeRolledBack() {
    long sequence = System.currentTimeMillis();
    redis.hset("harrier:canary:v1:orders", Map.of("version", "2", "floor", "2"));
    redis.hset(
        "harrier:orders:v1",
        Map.of(
            "revision", "" + sequence,
            "VERSION:orders:1", "sequence=" + sequence + "&goal=OFFLINE" + CANARY,
            "VERSION:orders:2", "sequence=" + sequence + "&goal=ONLINE" + CANARY,
            "INSTANCE:orders:a",
                "sequence="
                    + sequence
                    + "&goal=OFFLINE&command=offline&operator=ops&reason=disk&withinMillis=0"));
    List<QueueConsumer> old =
        Stream.of("a", "b", "c")
            .map(
                name ->
                    rig.listed(
                        rig.describe(name, "1").start(Inbox.none(), message -> {}), State.OFFLINE))
            .toList();
    List<QueueConsumer> fresh = rig.start("2", 2);
    assertThat(status().groups().get(0).canary()).isNull();

    rig.ok("rollback" + NOW);

    assertThat(old)
        .map(QueueConsumer::state)
        .containsExactly(State.OFFLINE, State.ONLINE, State.ONLINE);
    assertThat(fresh).map(QueueConsumer::state).containsOnly(State.OFFLINE);
  }

  @Test
  void aCanaryThatItsToolBeginsLaterReplacesTheRecord() {
    QueueConsumer stable = rig.start("a", "1");
    QueueConsumer bad = rig.start("b", "2");
    rig.ok("canary 2 0%" + NOW);
    assertThat(redis.hgetAll("harrier:canary:v1:orders"))
        .containsAllEntriesOf(Map.of("version", "2", "floor", "1"));
    QueueConsumer next = rig.start("c", "3");
    redis.hset("harrier:canary:v1:orders", Map.of("version", "3", "floor", "1"));
    assertThat(status().groups().get(0).canary()).isEqualTo("3");

    rig.ok("rollback" + NOW);

    assertThat(List.of(stable, bad, next))
        .map(QueueConsumer::state)
        .containsExactly(State.ONLINE, State.OFFLINE, State.OFFLINE);
  }
}

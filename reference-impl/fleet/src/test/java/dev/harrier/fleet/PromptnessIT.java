package dev.harrier.fleet;

import static dev.harrier.fleet.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import dev.harrier.fleet.control.AuditEntry;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import redis.clients.jedis.Jedis;

/** These are timed, so they have the machine to themselves. */
@Isolated
class PromptnessIT extends OnARig {
  @Test
  void eachCommandTakesEffectWithin800MillisecondsAndIsAudited() throws IOException {
    rig.start("b", "1");
    QueueConsumer a = rig.start("a", "1");

    assertThat(rig.ok("degrade a --reason slow --operator ops")).contains("1 of 1 acknowledged");
    assertThat(a.stats().prefetch()).isOne();
    rig.ok("offline a --reason repair --operator ops");
    assertThat(a.state()).isEqualTo(State.OFFLINE);
    rig.ok("online a --reason repaired --operator dba");
    assertThat(a.state()).isEqualTo(State.ONLINE);
    rig.ok("exit a --reason retired --operator dba");
    assertThat(a.state()).isEqualTo(State.STOPPED);

    Map<String, List<AuditEntry>> trail =
        rig.audit(100).stream().collect(Collectors.groupingBy(AuditEntry::reason));
    for (String reason : List.of("slow", "repair", "repaired", "retired")) {
      List<AuditEntry> entries = trail.get(reason);
      long millis = entries.get(1).timeMillis() - entries.get(0).timeMillis();
      System.out.println(entries.get(0).what() + " took effect after " + millis + " ms");
      assertThat(millis).isLessThan(800);
    }
    assertThat(rig.ok("audit")).containsPattern("a +online -> degraded +ops +slow");
    assertThat(new ObjectMapper().readTree(rig.ok("audit --json")).findValuesAsText("what"))
        .contains("exit");
  }

  /** Polling hides a listener that has died, so it is looked for. */
  @Test
  void eachProcessListensForTheNotification() {
    rig.start("a", "1");

    try (Jedis redis = rig.sandbox.space(RedisSpace.class).connect()) {
      eventually(() -> assertThat(redis.pubsubNumSub("harrier:wake")).containsValue(1L));
      rig.broker("1").close();
      eventually(() -> assertThat(redis.pubsubNumSub("harrier:wake")).containsValue(0L));
    }
  }

  @Test
  void anOrderInFormatOneIsObeyedWithNoNotificationAndAnUnreadableOneIsPassedOver() {
    QueueConsumer a = rig.start("a", "1");

    try (Jedis redis = rig.sandbox.space(RedisSpace.class).connect()) {
      redis.hset(
          "harrier:orders:v1",
          Map.of(
              "revision", "6",
              "GROUP:orders:", "sequence=6&goal=HIBERNATING",
              "INSTANCE:orders:a",
                  "sequence=5&goal=OFFLINE&command=offline&operator=ops&reason=disk+full&withinMillis=0"));
    }
    Instant stored = Instant.now();

    rig.listed(a, State.OFFLINE);
    eventually(
        () ->
            assertThat(rig.audit(10))
                .anyMatch(
                    each ->
                        each.reason().equals("disk full")
                            && each.timeMillis() < stored.toEpochMilli() + 800));
  }
}

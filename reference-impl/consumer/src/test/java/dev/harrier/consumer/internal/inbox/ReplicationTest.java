package dev.harrier.consumer.internal.inbox;

import static dev.harrier.consumer.internal.inbox.Outcome.Plain.APPLIED;
import static dev.harrier.consumer.internal.inbox.Outcome.Plain.DUPLICATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.internal.inbox.RedisServers.Node;
import dev.harrier.consumer.internal.redis.NotReadyException;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.harness.process.Signal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** A frozen replica stays connected and confirms nothing new, as one that lags does. */
class ReplicationTest extends OnOwnRedis {
  private final Node primary = servers.primary();
  private final Node replica = servers.replicaOf(primary, 1);
  private final String plainUrl = "redis://" + RedisServers.PASSWORD + "@" + primary.address();
  private final String url = plainUrl + "?replicas=1";
  private final List<String> calls = new CopyOnWriteArrayList<>();

  private static void assertHeldBack(ThrowingCallable work) {
    assertThatThrownBy(work)
        .isInstanceOf(NotReadyException.class)
        .hasMessageContaining("0 of 1 replicas confirmed");
  }

  @Test
  void aCommitHasNoOutcomeUntilTheReplicaHasIt() throws Exception {
    RedisStore inbox = inbox(url);
    assertThat(append(inbox, "a", "effects")).isEqualTo(APPLIED);
    replica.process().signal(Signal.STOP);

    assertHeldBack(() -> append(inbox, "b", "effects"));

    replica.process().signal(Signal.CONT);
    assertThat(append(inbox, "b", "effects")).isEqualTo(DUPLICATE);
    assertThat(replica.list("effects")).containsExactly("a", "b");
    assertThat(replica.<Long>ask(jedis -> jedis.ttl("harrier:inbox:v1:orders:b")))
        .isBetween(3500L, 3600L);
  }

  @Test
  void aRecordThatOnlyThePrimaryHasMakesNoDuplicate() throws Exception {
    replica.process().signal(Signal.STOP);
    append(inbox(plainUrl), "a", "effects");

    assertHeldBack(() -> process(inbox(url), "a", true, RedisEffects.create()));
    // The failed message comes first, and has no record to wait for.
    RedisStore inbox = inbox(url);
    Outcome.Staged failing =
        (Outcome.Staged) process(inbox, "b", false, RedisEffects.create().sadd("effects", "b"));
    assertHeldBack(() -> inbox.commit(List.of(failing, staged(inbox, "a", "effects"))));
  }

  @Test
  void aHandlerWaitsForItsClaimToBeReplicatedAndNotForItsOwnLease() throws Exception {
    Redis redis = servers.client(url);
    replica.process().signal(Signal.STOP);

    assertHeldBack(() -> claim(redis, "a", (message, key) -> calls.add(key)));
    assertThat(calls).isEmpty();

    replica.process().signal(Signal.CONT);
    assertThat(claim(redis, "a", (message, key) -> calls.add(key))).isEqualTo(APPLIED);
    assertThat(calls).hasSize(1);
  }

  @Test
  void aFinishedClaimSettlesNeitherCopyUntilTheReplicaHasIt() throws Exception {
    FutureTask<Outcome> first =
        new FutureTask<>(
            () ->
                claim(
                    servers.client(url),
                    "a",
                    (message, key) -> replica.process().signal(Signal.STOP)));
    new Thread(first).start();
    RedisServers.until(() -> "done".equals(primary.ask(ReplicationTest::claimOfA)));

    assertHeldBack(() -> claim(servers.client(url), "a", (message, key) -> calls.add(key)));
    assertThat(first).isNotDone();

    replica.process().signal(Signal.CONT);
    assertThat(first.get()).isEqualTo(APPLIED);
    assertThat(replica.ask(ReplicationTest::claimOfA)).isEqualTo("done");
    assertThat(calls).isEmpty();
  }

  private static String claimOfA(Jedis jedis) {
    return jedis.get("harrier:claim:v1:orders:a");
  }
}

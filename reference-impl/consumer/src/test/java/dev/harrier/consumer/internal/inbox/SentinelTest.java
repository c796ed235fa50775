package dev.harrier.consumer.internal.inbox;

import static dev.harrier.consumer.internal.inbox.Outcome.Plain.APPLIED;
import static dev.harrier.consumer.internal.inbox.Outcome.Plain.DUPLICATE;
import static dev.harrier.consumer.internal.inbox.RedisServers.PASSWORD;
import static dev.harrier.consumer.internal.inbox.RedisServers.SENTINEL_PASSWORD;
import static dev.harrier.consumer.internal.inbox.RedisServers.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.inbox.RedisServers.Node;
import dev.harrier.consumer.internal.redis.NotReadyException;
import dev.harrier.consumer.internal.redis.Redis;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

class SentinelTest extends OnOwnRedis {
  private final Node primary = servers.primary();
  private final Node replica = servers.replicaOf(primary, 1);

  private static String url(String sentinels, String options) {
    return "redis-sentinel://%s@%s?sentinelPassword=%s%s#main"
        .formatted(PASSWORD, sentinels, SENTINEL_PASSWORD, options);
  }

  private static boolean names(Node sentinel, Node node) {
    List<String> named = sentinel.ask(jedis -> jedis.sentinelGetMasterAddrByName("main"));
    return String.join(":", named).equals(node.address());
  }

  @Test
  void anyOneSentinelLeadsToThePrimaryAndThenNoneIsNeeded() throws Exception {
    Node sentinel = servers.sentinel(primary, 1);
    RedisStore inbox = inbox(url(servers.vacantAddress() + "," + sentinel.address(), ""));
    assertThat(append(inbox, "a", "effects")).isEqualTo(APPLIED);

    sentinel.process().close();
    primary.ask(jedis -> jedis.configSet("min-replicas-to-write", "2"));
    assertThatThrownBy(() -> append(inbox, "b", "effects")).hasMessageContaining("NOREPLICAS");
    primary.ask(jedis -> jedis.configSet("min-replicas-to-write", "0"));

    assertThat(append(inbox, "b", "effects")).isEqualTo(APPLIED);
    assertThat(replica.list("effects")).containsExactly("a", "b");
  }

  @Test
  void aWrongNameOrPasswordIsNamedAndNotShown() {
    String url = url(servers.sentinel(primary, 1).address(), "");

    assertThatThrownBy(() -> inbox(url.replace("#main", "#other")).verify())
        .isInstanceOf(UnavailableException.class)
        .hasMessageContaining("No such master with that name");
    assertThatThrownBy(() -> inbox(url.replace(SENTINEL_PASSWORD, "hunter2")).verify())
        .isInstanceOf(UnavailableException.class)
        .hasMessageContainingAll("no server names a primary", "WRONGPASS")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  @Tag("slow")
  void afterACrashCommitsWaitForANewReplicaUnlessTheUrlWaivesIt() throws Exception {
    Node sentinel = servers.sentinel(primary, 1);
    Redis redis = servers.client(url(sentinel.address(), ""));
    RedisStore inbox = new RedisStore(redis, SCOPE);
    append(inbox, "a", "effects");

    Instant crash = Instant.now();
    primary.process().close();
    until(() -> names(sentinel, replica));

    assertThatThrownBy(() -> append(inbox, "b", "effects"))
        .isInstanceOf(NotReadyException.class)
        .hasMessageContainingAll(replica.address(), "replicas=0");
    RedisStore waiving = inbox(url(sentinel.address(), "&replicas=0"));
    assertThat(append(waiving, "c", "effects")).isEqualTo(APPLIED);
    Node another = servers.replicaOf(replica, 1);
    assertThat(append(inbox, "a", "effects")).isEqualTo(DUPLICATE);
    assertThat(another.list("effects")).containsExactly("a", "b", "c");
    until(() -> redis.primarySince().orElseThrow().isAfter(crash));
  }

  /** The old primary goes on taking writes, and the other replica goes on confirming them. */
  @Test
  @Tag("slow")
  void aPlannedFailoverAmongTwoReplicasLosesNothing() throws Exception {
    Node second = servers.replicaOf(primary, 2);
    Node sentinel = servers.sentinel(primary, 2);
    RedisStore inbox = inbox(url(sentinel.address(), ""));
    Redis reader = servers.client(url(sentinel.address(), ""));
    reader.call(Jedis::ping);
    List<String> settled = new ArrayList<>();

    sentinel.ask(jedis -> jedis.sentinelFailover("main"));
    for (int after = 0; after < 20; after += names(sentinel, primary) ? 0 : 1) {
      String id = "m" + settled.size();
      until(() -> append(inbox, id, "effects") instanceof Outcome.Plain);
      settled.add(id);
    }

    Node promoted = Stream.of(replica, second).filter(n -> names(sentinel, n)).findAny().get();
    assertThat(promoted.list("effects")).isEqualTo(settled);
    // A client that only reads meets no failure, and must move all the same.
    until(() -> reader.serverOf("any").equals(promoted.address()));
  }
}

package dev.harrier.consumer.internal.inbox;

import static dev.harrier.consumer.internal.inbox.Outcome.Plain.APPLIED;
import static dev.harrier.consumer.internal.inbox.Outcome.Plain.DUPLICATE;
import static dev.harrier.consumer.internal.inbox.RedisServers.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.internal.inbox.RedisServers.Node;
import dev.harrier.consumer.internal.redis.NotReadyException;
import dev.harrier.consumer.internal.redis.Redis;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** The tags {@code orders} and {@code b} lie on the first node, and {@code a} on the second. */
class ClusterTest extends OnOwnRedis {
  private static final String SLOT_OF_ORDERS = "105";

  private final List<Node> nodes = servers.cluster();
  private final Node first = nodes.get(0);
  private final Node second = nodes.get(1);
  private final String url = "redis-cluster://" + RedisServers.PASSWORD + "@" + first.address();
  private final Redis redis = servers.client(url + "?replicas=0");
  private final RedisStore inbox = new RedisStore(redis, SCOPE);

  private static Set<String> keysOn(Node node) {
    return node.ask(jedis -> jedis.keys("*"));
  }

  @Test
  void aBatchCommitsInTheSlotsOfItsRecordsAndAnyOtherKeyIsRefused() throws Exception {
    RedisEffects across = RedisEffects.create().rpush("{orders}:all", "x").incrBy("count", 1);
    assertThatThrownBy(() -> process(inbox, "x", false, across))
        .isInstanceOf(DoNotRetryException.class)
        .hasMessageContaining("\"count\" needs the hash tag {orders}");

    List<Outcome> outcomes =
        inbox.commit(
            List.of(
                staged(inbox, "1", "{orders}:all"),
                staged(inbox, "{a}:2", "{a}:all"),
                staged(inbox, "1", "{orders}:all"),
                staged(inbox, "{a}", "{orders}:all"),
                staged(inbox, "{b}:3", "{b}:all")));

    assertThat(outcomes).containsExactly(APPLIED, APPLIED, DUPLICATE, APPLIED, APPLIED);
    assertThat(first.list("{orders}:all")).containsExactly("1", "{a}");
    assertThat(keysOn(first))
        .containsExactlyInAnyOrder(
            "{orders}:all",
            "harrier:inbox:v1:{orders}:1",
            "harrier:inbox:v1:{orders}:{a}",
            "{b}:all",
            "harrier:inbox:v1:orders:{b}:3");
    assertThat(keysOn(second))
        .containsExactlyInAnyOrder("{a}:all", "harrier:inbox:v1:orders:{a}:2");
    assertThat(process(inbox, "{a}:2", true, across)).isEqualTo(DUPLICATE);
  }

  @Test
  void claimsSpreadOverTheNodesAndEachNodeIsCheckedForEviction() throws Exception {
    List<String> calls = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      assertThat(claim(redis, "m" + i % 20, (message, key) -> calls.add(message.id())))
          .isEqualTo(i < 20 ? APPLIED : DUPLICATE);
    }
    assertThat(calls).hasSize(20);
    assertThat(nodes).allSatisfy(node -> assertThat(keysOn(node)).isNotEmpty());

    second.ask(jedis -> jedis.configSet("maxmemory", "1gb", "maxmemory-policy", "allkeys-lru"));
    assertThat(append(inbox, "1", "{orders}:all")).isEqualTo(APPLIED);
    assertThatThrownBy(() -> append(inbox, "{a}:1", "{a}:all")).hasMessageContaining("may evict");
  }

  @Test
  void aSlotThatMovesIsAnOutageAndThenIsFollowed() throws Exception {
    String from = first.ask(Jedis::clusterMyId);
    String to = second.ask(Jedis::clusterMyId);
    inbox.verify();
    second.cluster("SETSLOT", SLOT_OF_ORDERS, "IMPORTING", from);
    first.cluster("SETSLOT", SLOT_OF_ORDERS, "MIGRATING", to);

    assertThatThrownBy(() -> append(inbox, "1", "{orders}:all"))
        .isInstanceOf(NotReadyException.class)
        .hasMessageContaining("is moving a slot");

    second.cluster("SETSLOT", SLOT_OF_ORDERS, "NODE", to);
    first.cluster("SETSLOT", SLOT_OF_ORDERS, "NODE", to);
    assertThat(append(inbox, "1", "{orders}:all")).isEqualTo(APPLIED);
    assertThat(second.list("{orders}:all")).containsExactly("1");
    assertThatThrownBy(() -> append(inbox(url.replace("-cluster", "")), "1", "effects"))
        .hasMessageContaining("must start with redis-cluster://");
  }

  @Test
  @Tag("slow")
  void aShardNeedsAReplicaAndKeepsItsRecordsWhenItsOnlyListedNodeDies() throws Exception {
    Redis waiting = servers.client(url);
    RedisStore safe = new RedisStore(waiting, SCOPE);
    assertThatThrownBy(safe::verify).hasMessageContaining("0 of 1 replicas");
    Node replica = servers.clusterNode();
    nodes.forEach(node -> RedisServers.meet(node, replica));
    String primaryId = first.ask(Jedis::clusterMyId);
    until(() -> replica.ask(jedis -> jedis.clusterReplicate(primaryId)).equals("OK"));
    RedisServers.awaitReplicas(first, 1);
    assertThat(append(safe, "1", "{orders}:all")).isEqualTo(APPLIED);

    // A node learns its peers' slots a ping after it meets them, and can take over only those.
    until(() -> replica.ask(Jedis::clusterInfo).contains("cluster_state:ok"));
    until(() -> second.ask(Jedis::clusterNodes).contains("slave " + primaryId));
    first.process().close();
    replica.cluster("FAILOVER", "TAKEOVER");
    String promoted = "(?s).*" + replica.address() + "@\\S+ master [^\\n]* 0-8191.*";
    until(() -> second.ask(Jedis::clusterNodes).matches(promoted));

    until(() -> waiting.call("{orders}", jedis -> jedis.llen("{orders}:all")) == 1);
    assertThat(waiting.serverOf("{orders}")).isEqualTo(replica.address());
    assertThatThrownBy(() -> safe.isRecorded("1")).hasMessageContaining("0 of 1 replicas");
  }
}

package dev.harrier.consumer.internal.redis;

import dev.harrier.consumer.internal.redis.DiscoveredTopology.Layout;
import dev.harrier.consumer.internal.redis.Topology.Primary;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** Asks a Sentinel for the primary, and for the replicas that it could promote. */
record SentinelQuery(RedisUrl url) implements DiscoveredTopology.Query {
  @Override
  public Layout ask(Jedis sentinel, RedisConfig asked) {
    // The address is read last, so that an old primary is never paired with a new one's replicas.
    List<Map<String, String>> replicas = sentinel.sentinelReplicas(url.master());
    Optional<Instant> since =
        Optional.ofNullable(sentinel.sentinelMaster(url.master()).get("role-reported-time"))
            .map(millis -> Instant.now().minusMillis(Long.parseLong(millis)));
    List<String> address = sentinel.sentinelGetMasterAddrByName(url.master());
    if (address == null) {
      throw new JedisException("it has no master with that name");
    }
    long inService = replicas.stream().filter(replica -> inService(replica, address)).count();
    RedisConfig server = url.data().at(address.get(0), Integer.parseInt(address.get(1)));
    // A primary with no replica cannot tell that from being cut off and replaced.
    Primary primary = new Primary(server, Math.max(1, (int) inService), since);
    return new Layout(key -> primary, Set.of(server), List.of());
  }

  /**
   * A replica that is being promoted still counts for the old primary. That is what stops the old
   * primary and its other replicas from confirming writes which the new one never gets.
   */
  private static boolean inService(Map<String, String> replica, List<String> primary) {
    return !replica.getOrDefault("flags", "").contains("s_down")
        && "ok".equals(replica.get("master-link-status"))
        && !(primary.get(0).equals(replica.get("ip"))
            && primary.get(1).equals(replica.get("port")));
  }
}

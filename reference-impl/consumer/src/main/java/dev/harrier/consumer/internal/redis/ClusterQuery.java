package dev.harrier.consumer.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.consumer.internal.redis.DiscoveredTopology.Layout;
import dev.harrier.consumer.internal.redis.Topology.Primary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.JedisClusterCRC16;

/** Asks a node of a Redis Cluster which primary serves each slot. */
record ClusterQuery(RedisUrl url) implements DiscoveredTopology.Query {
  private record Range(long last, Primary primary) {}

  @Override
  public Layout ask(Jedis node, RedisConfig asked) {
    NavigableMap<Long, Range> byFirstSlot = new TreeMap<>();
    Set<RedisConfig> primaries = new HashSet<>();
    List<RedisConfig> peers = new ArrayList<>();
    // Each entry is a first slot, a last slot, their primary, and its replicas that are in service.
    for (Object entry : (List<?>) node.sendCommand(Command.CLUSTER, "SLOTS")) {
      List<?> fields = (List<?>) entry;
      List<RedisConfig> shard =
          fields.stream().skip(2).map(each -> server((List<?>) each, asked)).toList();
      Primary primary = new Primary(shard.get(0), Math.max(1, shard.size() - 1), Optional.empty());
      byFirstSlot.put((Long) fields.get(0), new Range((Long) fields.get(1), primary));
      primaries.add(primary.server());
      peers.addAll(shard);
    }
    if (byFirstSlot.isEmpty()) {
      throw new JedisException("it knows of no slots");
    }
    return new Layout(key -> primaryOf(key, byFirstSlot), primaries, peers);
  }

  /** A node that does not know its own address gives none. */
  private RedisConfig server(List<?> node, RedisConfig asked) {
    String host = node.get(0) instanceof byte[] name ? new String(name, UTF_8) : "";
    return url.data()
        .at(host.isEmpty() ? asked.url().host() : host, ((Long) node.get(1)).intValue());
  }

  private static Primary primaryOf(String key, NavigableMap<Long, Range> byFirstSlot) {
    long slot = JedisClusterCRC16.getSlot(key);
    Map.Entry<Long, Range> range = byFirstSlot.floorEntry(slot);
    if (range == null || range.getValue().last() < slot) {
      throw new JedisException("no node serves slot " + slot);
    }
    return range.getValue().primary();
  }
}

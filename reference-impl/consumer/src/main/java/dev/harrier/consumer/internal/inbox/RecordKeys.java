package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.internal.redis.Keys;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.util.JedisClusterCRC16;
import redis.clients.jedis.util.JedisClusterHashTag;

/**
 * Names a group's inbox records, which is a stored format. On a cluster a record lies in the slot
 * of its group's name, unless its id starts with a hash tag and a colon, as {@code {eu}:17} does.
 * The slot depends on the id alone, so a redelivery finds the record whatever its handler returns.
 */
final class RecordKeys {
  private static final Pattern TAGGED = Pattern.compile("(\\{[^{}]+}:)(?s:.+)");

  private final boolean cluster;
  private final String plainPrefix;
  private final String taggedPrefix;

  RecordKeys(String group, boolean cluster) {
    this.cluster = cluster;
    plainPrefix = Keys.inbox(group);
    taggedPrefix = Keys.taggedInbox(group);
  }

  String of(String id) {
    return prefixOf(id) + id;
  }

  /** A key in the same slot as an id's record, which is no message's record. */
  String probeBeside(String id) {
    Matcher tagged = TAGGED.matcher(id);
    return prefixOf(id) + (cluster && tagged.matches() ? tagged.group(1) : "");
  }

  /** Records can share a script call if this is equal. */
  int slotOf(String id) {
    return cluster ? JedisClusterCRC16.getSlot(of(id)) : 0;
  }

  /** Refuses writes that one script cannot commit together with the record. */
  void requireOneSlot(String id, List<RedisEffects.Write> writes) {
    if (!cluster) {
      return;
    }
    int slot = slotOf(id);
    for (RedisEffects.Write write : writes) {
      if (JedisClusterCRC16.getSlot(write.key()) != slot) {
        throw new DoNotRetryException(
            ("nothing was written: on Redis Cluster each key must share a slot with the message's"
                    + " record, so \"%s\" needs the hash tag {%s}")
                .formatted(write.key(), JedisClusterHashTag.getHashTag(of(id))));
      }
    }
  }

  private String prefixOf(String id) {
    return cluster && !TAGGED.matcher(id).matches() ? taggedPrefix : plainPrefix;
  }
}

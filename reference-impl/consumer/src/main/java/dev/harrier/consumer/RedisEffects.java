package dev.harrier.consumer;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.internal.support.Require;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Redis writes that happen together or not at all. Not thread-safe.
 *
 * <p>A script cannot roll back, so only writes that can be checked beforehand are offered, and each
 * must be checkable alone: one key is used as one type, and a counter is changed by one increment.
 */
public final class RedisEffects {
  private final List<Write> writes = new ArrayList<>(2);

  /**
   * One command.
   *
   * @param type what {@code TYPE} must answer if the key exists, or {@code any}
   */
  public record Write(String command, String type, String key, List<String> arguments) {}

  private RedisEffects() {}

  /** No writes yet. Returned as it is, it only records the message. */
  public static RedisEffects create() {
    return new RedisEffects();
  }

  /** Appends to a list. */
  public RedisEffects rpush(String key, String value) {
    return add("RPUSH", "list", key, value);
  }

  /** Sets a string. */
  public RedisEffects set(String key, String value) {
    return add("SET", "string", key, value);
  }

  /** Adds to a counter. */
  public RedisEffects incrBy(String key, long amount) {
    return add("INCRBY", "string", key, Long.toString(amount));
  }

  /** Sets a hash's field. */
  public RedisEffects hset(String key, String field, String value) {
    return add("HSET", "hash", key, field, value);
  }

  /** Adds to a counter in a hash. */
  public RedisEffects hincrBy(String key, String field, long amount) {
    return add("HINCRBY", "hash", key, field, Long.toString(amount));
  }

  /** Adds to a set. */
  public RedisEffects sadd(String key, String member) {
    return add("SADD", "set", key, member);
  }

  /** Removes from a set. */
  public RedisEffects srem(String key, String member) {
    return add("SREM", "set", key, member);
  }

  /** Adds to a sorted set. */
  public RedisEffects zadd(String key, double score, String member) {
    Require.that(score == 0 || isNormal(score), "a score must be a finite, normal number");
    return add("ZADD", "zset", key, Double.toString(score), member);
  }

  /** Appends an entry of 1 to 1,000 fields to a stream. */
  public RedisEffects xadd(String key, Map<String, String> fields) {
    Require.between("the number of fields", fields.size(), 1, 1000);
    List<String> arguments = new ArrayList<>(List.of("*"));
    fields.forEach((name, value) -> Collections.addAll(arguments, name, value));
    return add("XADD", "stream", key, arguments.toArray(String[]::new));
  }

  /** Deletes a key of any type. */
  public RedisEffects del(String key) {
    return add("DEL", "any", key);
  }

  /** The writes so far, in order. */
  public List<Write> writes() {
    return List.copyOf(writes);
  }

  private RedisEffects add(String command, String type, String key, String... arguments) {
    Write write = new Write(command, type, requireNonNull(key), List.of(arguments));
    for (Write earlier : writes) {
      if (earlier.key().equals(key) && clash(earlier, write)) {
        throw new IllegalArgumentException(
            "%s after %s on \"%s\" cannot be checked before writing; make them one write"
                .formatted(command, earlier.command(), key));
      }
    }
    writes.add(write);
    return this;
  }

  private static boolean clash(Write earlier, Write later) {
    if (!earlier.type().equals(later.type())) {
      return true;
    }
    return later.command().equals("INCRBY")
        || (later.command().equals("HINCRBY")
            && earlier.arguments().get(0).equals(later.arguments().get(0)));
  }

  private static boolean isNormal(double score) {
    return Double.isFinite(score) && Math.abs(score) >= Double.MIN_NORMAL;
  }
}

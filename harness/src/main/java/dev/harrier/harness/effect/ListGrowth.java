package dev.harrier.harness.effect;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;

/** Learns at which end a Redis list grows, which its contents alone do not tell. */
final class ListGrowth {
  /** Where the newest item of a list is: last after RPUSH, and first after LPUSH. */
  enum End {
    FIRST,
    LAST
  }

  private record Ends(String first, String last) {}

  private @Nullable Ends earliest;
  private @Nullable End newest;

  /** {@code stated} is the user's own word, if there is one. */
  ListGrowth(@Nullable End stated) {
    newest = stated;
  }

  void observe(Jedis redis, String key) {
    if (newest != null) {
      return;
    }
    String first = redis.lindex(key, 0);
    String last = redis.lindex(key, -1);
    if (first == null || last == null) {
      return;
    }
    if (earliest == null) {
      earliest = new Ends(first, last);
    } else if (first.equals(earliest.first()) != last.equals(earliest.last())) {
      newest = first.equals(earliest.first()) ? End.LAST : End.FIRST;
    }
  }

  Optional<End> newest() {
    return Optional.ofNullable(newest);
  }
}

package dev.harrier.fleet.control;

import dev.harrier.consumer.internal.presence.Fields;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.params.XAddParams;
import redis.clients.jedis.resps.StreamEntry;

/** The audit trail: the stream of operators' commands, merged with that of instances' changes. */
public final class AuditLog {
  static final String COMMANDS = "harrier:commands";
  static final int MOST_COMMANDS = 10_000;

  /** The cursor of the newest page. A cursor holds the next unread id of each stream. */
  public static final String NEWEST = "+,+";

  private static final String END = "end";
  private static final String POSITION = "(\\+|end|\\d{1,18}-\\d{1,18})";
  private static final Pattern CURSOR = Pattern.compile(POSITION + "," + POSITION);
  private static final int BATCH = 200;

  /**
   * Entries, newest first.
   *
   * @param older the cursor of the next page; null on the last
   */
  public record Page(List<AuditEntry> entries, @Nullable String older) {}

  /**
   * Which entries to show.
   *
   * @param text must be part of the target, the command, the operator or the reason, in any case
   */
  public record Filter(String text, boolean commandsOnly) {
    public static final Filter NONE = new Filter("", false);

    boolean accepts(AuditEntry entry) {
      return String.join("\n", entry.target(), entry.what(), entry.operator(), entry.reason())
          .toLowerCase(Locale.ROOT)
          .contains(text.strip().toLowerCase(Locale.ROOT));
    }
  }

  private final Redis redis;

  AuditLog(Redis redis) {
    this.redis = redis;
  }

  /** Audits something that gives no order. */
  public void add(AuditEntry entry) {
    redis.call(
        jedis ->
            jedis.xadd(
                redis.pinned(COMMANDS),
                XAddParams.xAddParams().maxLen(MOST_COMMANDS),
                entry.fields()));
  }

  /** The latest entries, oldest first. */
  public List<AuditEntry> latest(Filter filter, int limit) {
    List<AuditEntry> entries = new ArrayList<>(page(filter, NEWEST, limit).entries());
    Collections.reverse(entries);
    return entries;
  }

  public Page page(Filter filter, String cursor, int limit) {
    Matcher from = CURSOR.matcher(cursor);
    Arguments.require(limit >= 1, "The limit must be at least 1.");
    Arguments.require(from.matches(), "That is not a page of the audit trail.");
    Reader commands =
        new Reader(
            COMMANDS,
            from.group(1),
            filter,
            each -> AuditEntry.read(each.getID().getTime(), each.getFields()));
    Reader changes =
        new Reader(
            Keys.AUDIT,
            filter.commandsOnly() ? END : from.group(2),
            filter,
            each -> AuditEntry.of(Fields.event(each.getFields())));
    List<AuditEntry> entries = new ArrayList<>();
    while (commands.hasNext() || changes.hasNext()) {
      if (entries.size() == limit) {
        return new Page(entries, commands.position() + "," + changes.position());
      }
      entries.add((commands.nextTime() > changes.nextTime() ? commands : changes).next());
    }
    return new Page(entries, null);
  }

  private record Found(String id, AuditEntry entry) {}

  /** Reads the entries of one stream that pass a filter, newest first. */
  private final class Reader {
    private final String key;
    private final Filter filter;
    private final Function<StreamEntry, AuditEntry> parse;
    private final Deque<Found> found = new ArrayDeque<>();
    private String unread;

    Reader(String key, String from, Filter filter, Function<StreamEntry, AuditEntry> parse) {
      this.key = redis.pinned(key);
      this.filter = filter;
      this.parse = parse;
      unread = from;
    }

    boolean hasNext() {
      while (found.isEmpty() && !unread.equals(END)) {
        // One more than a batch gives the next one's start: Redis 6.0 has no exclusive ranges.
        List<StreamEntry> batch = redis.call(jedis -> jedis.xrevrange(key, unread, "-", BATCH + 1));
        unread = batch.size() > BATCH ? batch.get(BATCH).getID().toString() : END;
        batch.stream()
            .limit(BATCH)
            .map(each -> new Found(each.getID().toString(), parse.apply(each)))
            .filter(each -> filter.accepts(each.entry()))
            .forEach(found::add);
      }
      return !found.isEmpty();
    }

    long nextTime() {
      return hasNext() ? found.element().entry().timeMillis() : Long.MIN_VALUE;
    }

    AuditEntry next() {
      return found.remove().entry();
    }

    String position() {
      return hasNext() ? found.element().id() : END;
    }
  }
}

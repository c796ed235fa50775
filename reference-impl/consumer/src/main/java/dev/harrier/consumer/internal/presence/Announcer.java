package dev.harrier.consumer.internal.presence;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Signal;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.params.XAddParams;

/**
 * Writes one broker's presence records and audit events to Redis. It has a thread of its own, so
 * that no consumer ever waits for it.
 */
public final class Announcer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Announcer.class);
  private static final Script BEAT = Script.beside(Announcer.class, "beat.lua");
  private static final Script LEAVE = Script.beside(Announcer.class, "leave.lua");
  private static final Duration INTERVAL = Duration.ofMillis(800);
  private static final long TTL_MILLIS = 3500;
  private static final int STREAM_LENGTH = 10_000;
  private static final int MOST_UNSENT = 1000;

  private final Redis redis;
  private final Set<Member> members = ConcurrentHashMap.newKeySet();
  private final BlockingQueue<AuditEvent> unsent = new ArrayBlockingQueue<>(MOST_UNSENT);
  private final Signal signal = new Signal();
  private final Thread thread;
  private volatile boolean closed;
  private boolean failing;

  public Announcer(Redis redis) {
    this.redis = redis;
    thread = Threads.start("presence", this::run);
  }

  /** Spreads expiry by ±20%, so that a fleet's keys never all run out together. */
  static long ttlMillis(double random) {
    return Math.round(TTL_MILLIS * (1 + 0.2 * (2 * random - 1)));
  }

  /** Lists a member until it stops. */
  public void add(Member member) {
    members.add(member);
    signal.raise();
  }

  /** Writes presence now, for a change that no audit event tells of. */
  public void refresh() {
    signal.raise();
  }

  void announce(AuditEvent event) {
    if (!unsent.offer(event)) {
      LOG.warn("Redis is {} audit events behind, so the latest is in the log only", MOST_UNSENT);
    }
    signal.raise();
  }

  private void run() {
    boolean last = false;
    while (!last) {
      signal.await(INTERVAL);
      last = closed;
      try {
        members.forEach(this::beat);
        for (AuditEvent event = unsent.peek(); event != null; event = unsent.peek()) {
          Map<String, String> fields = Fields.of(event);
          redis.call(
              jedis ->
                  jedis.xadd(
                      redis.pinned(Keys.AUDIT),
                      XAddParams.xAddParams().maxLen(STREAM_LENGTH),
                      fields));
          unsent.remove();
        }
        failing = false;
      } catch (UnavailableException e) {
        if (!failing) {
          LOG.warn("Presence is not being written, and consuming goes on: {}", e.getMessage());
        }
        failing = true;
      }
    }
  }

  private void beat(Member member) {
    boolean live = member.isLive();
    Presence presence = member.presence();
    Identity who = presence.identity();
    List<String> liveKeys = pinned(Keys.presence(who.group(), who.instance()), Keys.ROSTER);
    // A wedged consumer is listed apart, so that readers of presence do not count it as working.
    List<String> wedgedKeys = pinned(Keys.wedged(who.group(), who.instance()), Keys.WEDGED_ROSTER);
    if (presence.state() == State.STOPPED) {
      members.remove(member);
      redis.run(LEAVE, Stream.concat(liveKeys.stream(), wedgedKeys.stream()).toList(), List.of());
      return;
    }
    String problem = "%.500s".formatted(Secrets.hide(member.problem().orElse("")));
    List<String> arguments = new ArrayList<>();
    arguments.add(Long.toString(ttlMillis(ThreadLocalRandom.current().nextDouble())));
    Fields.of(new Heartbeat(presence, !live, problem))
        .forEach((name, value) -> Collections.addAll(arguments, name, value));
    redis.run(BEAT, live ? liveKeys : wedgedKeys, arguments);
  }

  private List<String> pinned(String record, String roster) {
    return List.of(redis.pinned(record), redis.pinned(roster));
  }

  /** Gives the last changes a second to reach Redis. */
  @Override
  public void close() {
    closed = true;
    signal.raise();
    Deadline.after(Duration.ofSeconds(1)).await(() -> !thread.isAlive());
  }
}

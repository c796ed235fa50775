package dev.harrier.harness.stack.store.redis;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.process.Poll;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.ServerControl;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Store.Member;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisException;

/**
 * A primary, its replica and their Sentinels. As a {@link ServerControl} it acts on the primary of
 * the moment, and causes no failover. Thread-safe.
 */
public final class SentinelGroup implements ServerControl {
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final Duration SHORTEST_SILENCE = Duration.ofMillis(500);

  /** The replica logs in as this user, so that it alone can be locked out. */
  private static final String REPLICATOR = "replicator";

  private record Roles(Member primary, Member replica, Sentinels sentinels) {}

  /**
   * What a failover did.
   *
   * @param lostWrites the changes to keys that the old primary made and its replica never got
   * @param promotion from the kill until every Sentinel named the new primary
   */
  public record Failover(long lostWrites, Duration promotion, int sentinels) {}

  private final Endpoint first;
  private final String password;
  private volatile @Nullable Roles roles;

  /** The primary that was killed, until it is back as a replica. */
  private @Nullable Member killed;

  SentinelGroup(Endpoint first, String password) {
    this.first = first;
    this.password = password;
  }

  /** The text of redis.conf for a server that can be the primary or the replica. */
  static String conf(int port, String password) {
    return RedisStore.conf("127.0.0.1", port, password)
        + """
        user %1$s on >%2$s +psync +replconf +ping
        masteruser %1$s
        masterauth %2$s
        repl-diskless-sync-delay 0
        """
            .formatted(REPLICATOR, password);
  }

  void assemble(ServerControl control, Store.Launcher launcher) {
    Member primary = new Member(first, control);
    Store second =
        new SentinelStore("redis-replica", "Redis's replica", SentinelGroup::conf, List.of());
    Member replica = launcher.start(second, this::answers);
    follow(replica, primary);
    Sentinels sentinels = Sentinels.start(first, password, launcher);
    await("the Sentinels did not find each other", () -> sentinels.agreeOn(first));
    roles = new Roles(primary, replica, sentinels);
  }

  /**
   * Cuts the replica off, kills the primary after the lag, and lets the Sentinels promote the
   * replica. Returns once the old primary is back as a replica, so that {@code WAIT} succeeds
   * again.
   */
  public synchronized Failover failOver(Duration lag) throws InterruptedException {
    Member primary = roles().primary();
    long lostWrites;
    try {
      ask(primary, jedis -> jedis.aclSetUser(REPLICATOR, "off"));
      ask(primary, jedis -> jedis.sendCommand(Command.CLIENT, "KILL", "TYPE", "replica"));
      long before = changesOn(primary);
      TimeUnit.NANOSECONDS.sleep(lag.toNanos());
      lostWrites = changesOn(primary) - before;
    } catch (InterruptedException e) {
      ask(primary, jedis -> jedis.aclSetUser(REPLICATOR, "on"));
      throw e;
    }
    long start = System.nanoTime();
    primary.control().kill();
    killed = primary;
    // Sentinels pass over a replica that was cut off for ten times this long.
    sentinels().downAfter(Collections.max(List.of(SHORTEST_SILENCE, lag.dividedBy(4))));
    awaitPromotion(primary);
    Duration promotion = Duration.ofNanos(System.nanoTime() - start);
    finishFailover();
    return new Failover(lostWrites, promotion, Sentinels.COUNT);
  }

  /** Does nothing unless a failover has begun. */
  synchronized void finishFailover() {
    Member old = killed;
    if (old != null) {
      awaitPromotion(old);
      sentinels().downAfter(Sentinels.PATIENT);
      old.control().start();
      follow(old, roles().primary());
      killed = null;
    }
  }

  private void awaitPromotion(Member old) {
    Roles before = roles();
    if (before.primary().equals(old)) {
      await(
          "the Sentinels did not promote the replica",
          () -> before.sentinels().agreeOn(before.replica().endpoint()));
      roles = new Roles(before.replica(), old, before.sentinels());
    }
  }

  private void follow(Member replica, Member primary) {
    String port = String.valueOf(primary.endpoint().address().getPort());
    ask(replica, jedis -> jedis.sendCommand(Command.REPLICAOF, "127.0.0.1", port));
    awaitInSync(replica, primary);
  }

  /** A replica that has just been filled keeps its data in a kill only once it has written it. */
  private void awaitInSync(Member replica, Member primary) {
    await(
        "the replica did not catch up",
        () ->
            ask(
                    primary,
                    jedis -> {
                      jedis.publish("harrier:replication", ""); // WAIT needs a write to wait for.
                      return jedis.waitReplicas(1, 100) == 1;
                    })
                && info(replica, "aof_rewrite_scheduled") == 0
                && info(replica, "aof_rewrite_in_progress") == 0);
  }

  private long changesOn(Member server) {
    return info(server, "rdb_changes_since_last_save");
  }

  private long info(Member server, String field) {
    String text = ask(server, jedis -> jedis.info("persistence"));
    return Long.parseLong(RedisAdmin.field(text, field).orElseThrow());
  }

  @Override
  public void stop() {
    roles().primary().control().stop();
  }

  @Override
  public void kill() {
    roles().primary().control().kill();
  }

  @Override
  public void start() {
    Roles now = roles();
    now.primary().control().start();
    awaitInSync(now.replica(), now.primary());
  }

  @Override
  public void pause() {
    roles().primary().control().pause();
  }

  @Override
  public void resume() {
    roles().primary().control().resume();
  }

  Sentinels sentinels() {
    return roles().sentinels();
  }

  RedisSpace databaseOnPrimary(int database) {
    return new RedisSpace(roles().primary().endpoint(), password, database);
  }

  boolean firstAnswers() {
    return answers(first);
  }

  private boolean answers(Endpoint server) {
    return new RedisAdmin(database -> new RedisSpace(server, password, database)).answers();
  }

  private Roles roles() {
    return requireNonNull(roles, "the servers have not been started");
  }

  private <T> T ask(Member server, Function<Jedis, T> command) {
    return RedisAdmin.call(new RedisSpace(server.endpoint(), password, 0), command);
  }

  private static void await(String failure, BooleanSupplier condition) {
    try {
      if (!Poll.until(() -> holds(condition), LIMIT, Duration.ofMillis(25))) {
        throw new StackException(failure + " within " + LIMIT.toSeconds() + " s");
      }
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    }
  }

  /** False too if the server that the condition asks does not answer yet. */
  static boolean holds(BooleanSupplier condition) {
    try {
      return condition.getAsBoolean();
    } catch (JedisException | StackException notYet) {
      return false;
    }
  }
}

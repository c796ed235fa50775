package dev.harrier.harness.stack;

import java.util.BitSet;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** A running Redis that lends out its numbered databases. */
final class RedisServer {
  private static final int DATABASES = 256;

  private final Server server;
  private final RedisSpace admin;
  private final BitSet lent = new BitSet();
  private int last;

  RedisServer(Platform platform, Servers servers) {
    String password = Secrets.password();
    Platform.Program program = platform.redis(password);
    RedisSpace space = new RedisSpace(program.endpoint(), password, 0);
    admin = space;
    server = servers.start("Redis", program.runner(), () -> answers(space));
  }

  /**
   * The text of redis.conf. Each write reaches the kernel before its reply, so SIGKILL loses
   * nothing; syncing to disk would guard only against a crash of the machine.
   */
  static String conf(String bind, int port, String password) {
    return """
        bind %s
        port %d
        requirepass %s
        databases %d
        save ""
        appendonly yes
        appendfsync no
        auto-aof-rewrite-percentage 0
        maxmemory-policy noeviction
        """
        .formatted(bind, port, password, DATABASES);
  }

  private static boolean answers(RedisSpace space) {
    try (Jedis jedis = space.connect()) {
      return jedis.dbSize() >= 0;
    } catch (JedisException notYet) {
      return false;
    }
  }

  ServerControl control() {
    return server;
  }

  String version() {
    return call(admin, jedis -> jedis.info("server"))
        .lines()
        .filter(line -> line.startsWith("redis_version:"))
        .map(line -> line.substring(line.indexOf(':') + 1))
        .findFirst()
        .orElse("unknown");
  }

  /** Lends an empty database until the resources are closed. */
  RedisSpace lend(Resources resources) {
    RedisSpace space = new RedisSpace(admin.endpoint(), admin.password(), take());
    resources.add(
        () -> {
          giveBack(space.database());
          if (server.isUp()) {
            call(space, Jedis::flushDB);
          }
        });
    call(space, Jedis::flushDB);
    // A service that ignores the number uses database 0, and must not meet an earlier run's keys.
    call(admin, Jedis::flushDB);
    return space;
  }

  /** Goes round, so that a straggler from the last run cannot write into the next. */
  private synchronized int take() {
    for (int tried = 1; tried < DATABASES; tried++) {
      last = last % (DATABASES - 1) + 1;
      if (!lent.get(last)) {
        lent.set(last);
        return last;
      }
    }
    throw new StackException("at most " + (DATABASES - 1) + " sandboxes can be open at once");
  }

  private synchronized void giveBack(int database) {
    lent.clear(database);
  }

  private static String call(RedisSpace space, Function<Jedis, String> command) {
    try (Jedis jedis = space.connect()) {
      return command.apply(jedis);
    } catch (JedisException e) {
      throw new StackException("Redis did not answer: " + e.getMessage(), e);
    }
  }
}

package dev.harrier.harness.stack.store.redis;

import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;
import java.util.BitSet;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** Lends out the numbered databases of one Redis. */
final class RedisAdmin implements Store.Admin {
  private final RedisSpace admin;
  private final int databases;
  private final BitSet lent = new BitSet();
  private int last;

  RedisAdmin(RedisSpace admin, int databases) {
    this.admin = admin;
    this.databases = databases;
  }

  @Override
  public boolean answers() {
    try (Jedis jedis = admin.connect()) {
      return jedis.dbSize() >= 0;
    } catch (JedisException notYet) {
      return false;
    }
  }

  @Override
  public String version() {
    return call(admin, jedis -> jedis.info("server"))
        .lines()
        .filter(line -> line.startsWith("redis_version:"))
        .map(line -> line.substring(line.indexOf(':') + 1))
        .findFirst()
        .orElse("unknown");
  }

  @Override
  public StoreSpace lend(String name, BooleanSupplier serverIsUp, Resources resources) {
    RedisSpace space = new RedisSpace(admin.endpoint(), admin.password(), take());
    resources.add(
        () -> {
          giveBack(space.database());
          if (serverIsUp.getAsBoolean()) {
            call(space, Jedis::flushDB);
          }
        });
    call(space, Jedis::flushDB);
    // A service that ignores the number uses database 0, and must not meet an earlier run's keys.
    call(admin, Jedis::flushDB);
    return space;
  }

  /** Takes the databases in turn, so that a late write from one run cannot reach the next. */
  private synchronized int take() {
    for (int tried = 1; tried < databases; tried++) {
      last = last % (databases - 1) + 1;
      if (!lent.get(last)) {
        lent.set(last);
        return last;
      }
    }
    throw new StackException("at most " + (databases - 1) + " sandboxes can be open at once");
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

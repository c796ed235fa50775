package dev.harrier.harness.stack.store.redis;

import static dev.harrier.harness.stack.store.redis.RedisStore.DATABASES;

import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.StackException;
import dev.harrier.harness.stack.StoreSpace;
import dev.harrier.harness.stack.store.Store;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** Lends out the numbered databases of one Redis. */
class RedisAdmin implements Store.Admin {
  private final IntFunction<RedisDatabase> spaces;
  private final RedisDatabase admin;
  private final BitSet lent = new BitSet();
  private int last;

  /** The function gives the database with a number. */
  RedisAdmin(IntFunction<RedisDatabase> spaces) {
    this.spaces = spaces;
    admin = spaces.apply(0);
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
    return field(call(admin, jedis -> jedis.info("server")), "redis_version").orElse("unknown");
  }

  /** One value in a reply to INFO. */
  static Optional<String> field(String info, String name) {
    return info.lines()
        .filter(line -> line.startsWith(name + ":"))
        .map(line -> line.substring(name.length() + 1))
        .findFirst();
  }

  @Override
  public StoreSpace lend(String name, BooleanSupplier serverIsUp, Resources resources) {
    RedisDatabase space = spaces.apply(take());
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

  static <T> T call(RedisDatabase space, Function<Jedis, T> command) {
    try (Jedis jedis = space.connect()) {
      return command.apply(jedis);
    } catch (JedisException e) {
      throw new StackException("Redis did not answer: " + e.getMessage(), e);
    }
  }
}

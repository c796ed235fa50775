package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * How a consumer keeps an effect from happening twice, which decides the kind of its handler.
 *
 * @param <H> the handler's type
 */
public sealed interface Inbox<H> {
  /** No inbox: the handler runs at least once for each message, and sometimes more. */
  static Inbox<Handler> none() {
    return new None();
  }

  /** Commits the handler's Redis effects and the message's record in one script. */
  static Inbox<RedisHandler> redis() {
    return new InRedis();
  }

  /** Commits the handler's SQL and the message's record together, in PostgreSQL or MySQL. */
  static Jdbc jdbc(DataSource dataSource) {
    return new Jdbc(dataSource, Duration.ofSeconds(10), false, false, null);
  }

  /** Runs the handler under a claim in Redis with a lease of 10 s, for effects elsewhere. */
  static Inbox<ClaimHandler> claims() {
    return claims(Duration.ofSeconds(10));
  }

  /** As {@link #claims()}. The lease is renewed while the handler runs. */
  static Inbox<ClaimHandler> claims(Duration lease) {
    return new Claims(lease);
  }

  /** See {@link #none()}. */
  record None() implements Inbox<Handler> {}

  /** See {@link #redis()}. */
  record InRedis() implements Inbox<RedisHandler> {}

  /** See {@link #claims()}. */
  record Claims(Duration lease) implements Inbox<ClaimHandler> {
    /** Rejects a lease below a millisecond. */
    public Claims {
      Require.positive("lease", lease);
    }
  }

  /** See {@link #jdbc}. */
  record Jdbc(
      DataSource dataSource,
      Duration timeout,
      boolean redisCache,
      boolean groupCommit,
      @Nullable Transactions transactions)
      implements Inbox<JdbcHandler> {
    /** Rejects a timeout below a millisecond, and group commit that a framework cannot join. */
    public Jdbc {
      Require.positive("timeout", timeout);
      Require.that(
          !groupCommit || transactions == null || transactions instanceof Transactions.Joining,
          "group commit needs the library's own transactions, or a Transactions.Joining");
    }

    /** Bounds the wait for a connection and for each statement. The default is 10 s. */
    public Jdbc withTimeout(Duration timeout) {
      return new Jdbc(dataSource, timeout, redisCache, groupCommit, transactions);
    }

    /** Answers known duplicates from the broker's Redis. Losing that Redis costs only speed. */
    public Jdbc withRedisCache() {
      return new Jdbc(dataSource, timeout, true, groupCommit, transactions);
    }

    /**
     * Lets up to 60 messages that are already waiting share a transaction, and with it its locks,
     * its {@code now()} and anything set for the transaction. A handler that fails there, or takes
     * over 50 ms, is undone and runs again alone without using a retry, and those before it commit.
     * On MySQL and MariaDB each message still runs alone.
     */
    public Jdbc withGroupCommit() {
      return new Jdbc(dataSource, timeout, redisCache, true, transactions);
    }

    /**
     * Has a framework begin and end each handler's transaction, on the same database. Its pool then
     * bounds the wait for a connection. The commit runs the framework's callbacks, so it counts as
     * part of the handler, for the handler's timeout and for interceptors.
     */
    public Jdbc withTransactions(Transactions transactions) {
      return new Jdbc(dataSource, timeout, redisCache, groupCommit, transactions);
    }

    /** Leaves out the data source, whose text may hold a password. */
    @Override
    public String toString() {
      return "Jdbc[timeout=%s, redisCache=%s, groupCommit=%s]"
          .formatted(timeout, redisCache, groupCommit);
    }
  }
}

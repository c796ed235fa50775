package dev.harrier.consumer.internal.redis;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.internal.settings.ServerUrl;
import dev.harrier.consumer.internal.support.Require;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.JedisClientConfig;

/**
 * How to reach one server. It implements Jedis's interface because the methods of Jedis's builder
 * differ between the versions that the library runs on.
 */
record RedisConfig(ServerUrl url) implements JedisClientConfig {
  static final int TIMEOUT_MILLIS = 2000;

  private static final String FORM =
      "the Redis URL must look like redis://user:password@host:6379/0, or start with rediss://,"
          + " redis-sentinel:// or redis-cluster://; percent-encode any space or @ / ? # % in a password";

  /** Other clients would end the host and the port at a bare ? or # in a password. */
  private static final Pattern UNENCODED = Pattern.compile("\\s|[?#].*@");

  RedisConfig {
    Require.that(url.scheme().matches("rediss?"), FORM);
    Require.that(url.path().matches("\\d{0,9}"), "the Redis URL's database must be a number");
    Require.between("the Redis URL's port", requireNonNullElse(url.port(), 1), 1, 65_535);
  }

  static RedisConfig parse(String text) {
    Require.that(!UNENCODED.matcher(text.strip()).find(), FORM);
    return new RedisConfig(
        ServerUrl.parse(text.strip()).orElseThrow(() -> new IllegalArgumentException(FORM)));
  }

  /** The same login, database and TLS at another address. */
  RedisConfig at(String host, int port) {
    return new RedisConfig(
        new ServerUrl(url.scheme(), url.user(), url.password(), host, port, url.path(), false));
  }

  boolean usesTls() {
    return url.scheme().equals("rediss");
  }

  int port() {
    return requireNonNullElse(url.port(), 6379);
  }

  @Override
  public @Nullable String getUser() {
    return url.password() == null || url.user().isEmpty() ? null : url.user();
  }

  /** A login with no colon is a password. */
  @Override
  public @Nullable String getPassword() {
    return url.password() == null && !url.user().isEmpty() ? url.user() : url.password();
  }

  @Override
  public int getDatabase() {
    return url.path().isEmpty() ? 0 : Integer.parseInt(url.path());
  }

  @Override
  public int getSocketTimeoutMillis() {
    return TIMEOUT_MILLIS;
  }

  @Override
  public ClientSetInfoConfig getClientSetInfoConfig() {
    return ClientSetInfoConfig.DISABLED;
  }

  /** Only Jedis 8 and later ask, and they warn of each connection unless it is false. */
  @Override
  public boolean isAutoNegotiateProtocol() {
    return false;
  }

  @Override
  public String toString() {
    return url.host() + ":" + port();
  }
}

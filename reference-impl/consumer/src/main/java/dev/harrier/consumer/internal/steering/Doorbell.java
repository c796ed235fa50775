package dev.harrier.consumer.internal.steering;

import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Signal;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPubSub;
import redis.clients.jedis.exceptions.JedisException;

/** Listens for the word that there are new orders. Nothing depends on hearing it. */
final class Doorbell implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Doorbell.class);
  private static final Duration RETRY = Duration.ofSeconds(2);

  private final Redis redis;
  private final Runnable ring;
  private final Signal closing = new Signal();
  private volatile @Nullable Jedis connection;
  private volatile boolean closed;

  Doorbell(Redis redis, Runnable ring) {
    this.redis = redis;
    this.ring = ring;
    Threads.start("doorbell", this::run);
  }

  private void run() {
    while (!closed) {
      try (Jedis jedis = redis.dedicated()) {
        connection = jedis;
        jedis.subscribe(new Ear(), Keys.WAKE);
      } catch (JedisException e) {
        LOG.debug(
            "Not listening for orders, which are still polled: {}", Secrets.hide(e.toString()));
      }
      closing.await(RETRY);
    }
  }

  private final class Ear extends JedisPubSub {
    @Override
    public void onSubscribe(String channel, int subscriptions) {
      if (closed) {
        unsubscribe();
      }
    }

    @Override
    public void onMessage(String channel, String message) {
      ring.run();
    }
  }

  @Override
  public void close() {
    closed = true;
    closing.raise();
    Jedis listening = connection;
    if (listening != null) {
      Redis.sever(listening);
    }
  }
}

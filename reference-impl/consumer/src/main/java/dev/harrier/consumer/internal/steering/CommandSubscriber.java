package dev.harrier.consumer.internal.steering;

import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.RedisConnection;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Signal;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.JedisPubSub;
import redis.clients.jedis.exceptions.JedisException;

/** Subscribes to notice of new orders. They are also polled, so a missed one only delays. */
final class CommandSubscriber implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CommandSubscriber.class);
  private static final Duration RETRY = Duration.ofSeconds(2);

  private final Redis redis;
  private final Consumer<String> onMessage;
  private final Signal closing = new Signal();
  private volatile @Nullable RedisConnection connection;
  private volatile boolean closed;

  CommandSubscriber(Redis redis, Consumer<String> onMessage) {
    this.redis = redis;
    this.onMessage = onMessage;
    Threads.start("command-subscriber", this::run);
  }

  private void run() {
    while (!closed) {
      try (RedisConnection jedis = redis.dedicated()) {
        connection = jedis;
        jedis.subscribe(new Listener(), Keys.WAKE);
      } catch (JedisException e) {
        LOG.debug(
            "Not listening for orders, which are still polled: {}", Secrets.hide(e.toString()));
      }
      closing.await(RETRY);
    }
  }

  private final class Listener extends JedisPubSub {
    @Override
    public void onSubscribe(String channel, int subscriptions) {
      if (closed) {
        unsubscribe();
      }
    }

    @Override
    public void onMessage(String channel, String message) {
      onMessage.accept(message);
    }
  }

  @Override
  public void close() {
    closed = true;
    closing.raise();
    RedisConnection listening = connection;
    if (listening != null) {
      listening.sever();
    }
  }
}

package dev.harrier.consumer.internal.inbox;

import com.rabbitmq.client.AMQP;
import dev.harrier.consumer.ClaimHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.internal.redis.Redis;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;

/** Drives the Redis inbox and claims of the group {@code orders} with no broker. */
abstract class OnOwnRedis {
  static final InboxScope SCOPE =
      new InboxScope("orders", Duration.ofHours(1), Duration.ofMinutes(1));

  private static final InboxStore.HandlerTimer UNTIMED =
      new InboxStore.HandlerTimer() {
        @Override
        public <T> T time(Callable<T> handler) throws Exception {
          return handler.call();
        }
      };

  @AutoClose final RedisServers servers = new RedisServers();

  RedisStore inbox(String url) {
    return new RedisStore(servers.client(url), SCOPE);
  }

  static Outcome process(RedisStore inbox, String id, boolean redelivered, RedisEffects effects)
      throws Exception {
    return inbox.process(message -> effects, message(id, redelivered), UNTIMED);
  }

  /** Stages a first delivery that appends its id to a list. */
  static Outcome.Staged staged(RedisStore inbox, String id, String list) throws Exception {
    return (Outcome.Staged) process(inbox, id, false, RedisEffects.create().rpush(list, id));
  }

  static Outcome append(RedisStore inbox, String id, String list) throws Exception {
    return inbox.commit(List.of(staged(inbox, id, list))).get(0);
  }

  /** Runs a message under a claim, as a process that has just started would. */
  static Outcome claim(Redis redis, String id, ClaimHandler handler) throws Exception {
    ClaimStore claims = new ClaimStore(redis, SCOPE, Duration.ofMinutes(1));
    try {
      return claims.process(handler, message(id, false), UNTIMED);
    } finally {
      claims.close();
    }
  }

  private static Message message(String id, boolean redelivered) {
    return new Message(id, new byte[0], new AMQP.BasicProperties(), "", "", 1, redelivered);
  }
}

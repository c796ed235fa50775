package dev.harrier.benchmarks.library;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.amqp.core.BatchMessageListener;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessageListener;
import redis.clients.jedis.Jedis;

/** Consumers that append each id to a Redis list once, and remember it for 24 hours. */
final class OnRedis {
  private static final String ONE =
      """
      if redis.call('SET', KEYS[2], '1', 'NX', 'PX', 86400000) then
        redis.call('RPUSH', KEYS[1], ARGV[1])
      end
      """;

  private static final String MANY =
      """
      local fresh = {}
      for i = 1, #ARGV do
        if redis.call('SET', KEYS[i + 1], '1', 'NX', 'PX', 86400000) then
          fresh[#fresh + 1] = ARGV[i]
        end
      end
      if #fresh > 0 then
        redis.call('RPUSH', KEYS[1], unpack(fresh))
      end
      """;

  private OnRedis() {}

  static Setup harrier() {
    return harrier(1, 1);
  }

  static Setup harrier(int consumers, int concurrency) {
    return new Setup(
        "Harrier",
        "Inbox.redis(), "
            + (consumers == 1 ? "" : consumers + " consumers, ")
            + (concurrency == 1 ? "default settings" : "concurrency " + concurrency),
        consumers,
        site -> {
          Broker broker = site.library();
          for (int i = 0; i < consumers; i++) {
            broker
                .consumer(site.queue)
                .concurrency(concurrency)
                .start(
                    Inbox.redis(),
                    message -> {
                      site.handle();
                      return RedisEffects.create().rpush(site.queue, message.id());
                    });
          }
          return broker;
        });
  }

  static Setup spring(String name, Spring tuning) {
    boolean batches = tuning.container() == Spring.Container.BATCH;
    return new Setup(
        name,
        tuning
            + "; a Jedis connection for each thread; one EVALSHA for each "
            + (batches ? "batch, with one RPUSH for all its new ids" : "message"),
        tuning.consumers(),
        site -> {
          Appender appender = new Appender(site, batches ? MANY : ONE);
          BatchMessageListener many = appender::append;
          MessageListener one = message -> appender.append(List.of(message));
          return tuning.start(site, batches ? many : one, appender);
        });
  }

  /** The peer's inbox. Its connections are shared without the locks and checks of a pool. */
  private static final class Appender implements AutoCloseable {
    private final Site site;
    private final String sha;
    private final String prefix;
    private final Queue<Jedis> idle = new ConcurrentLinkedQueue<>();

    Appender(Site site, String script) {
      this.site = site;
      prefix = "inbox:" + site.queue + ":";
      Jedis first = site.sandbox.space(RedisSpace.class).connect();
      sha = first.scriptLoad(script);
      idle.add(first);
    }

    void append(List<Message> messages) {
      List<String> keys = new ArrayList<>(List.of(site.queue));
      List<String> ids = new ArrayList<>();
      for (Message message : messages) {
        site.handle();
        String id = message.getMessageProperties().getMessageId();
        keys.add(prefix + id);
        ids.add(id);
      }
      Jedis jedis =
          Objects.requireNonNullElseGet(idle.poll(), site.sandbox.space(RedisSpace.class)::connect);
      jedis.evalsha(sha, keys, ids);
      idle.add(jedis);
    }

    @Override
    public void close() {
      idle.forEach(Jedis::close);
    }
  }
}

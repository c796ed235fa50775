package dev.harrier.benchmarks.harness;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/**
 * The subject of {@link TimeToBug}. Its handler works for 20 ms, and is then unsafe for one round
 * trip to Redis. Arguments: the flaw, the broker's URL, the queue and Redis's URL.
 */
public final class NarrowWindow {
  static final Duration WORK = Duration.ofMillis(20);

  /** Which two things the handler does in the wrong order, or apart. */
  enum Flaw {
    MARK_THEN_ACT,
    ACT_THEN_MARK,
    ACK_THEN_ACT
  }

  private static final String ACT_ONCE =
      "if redis.call('SADD', KEYS[1], ARGV[1]) == 1 then redis.call('RPUSH', KEYS[2], ARGV[1]) end";

  private final Flaw flaw;
  private final Channel channel;
  private final URI redisUrl;
  private @Nullable Jedis redis;

  private NarrowWindow(Flaw flaw, Channel channel, URI redisUrl) {
    this.flaw = flaw;
    this.channel = channel;
    this.redisUrl = redisUrl;
  }

  public static void main(String[] arguments) throws Exception {
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(arguments[1]);
    factory.setNetworkRecoveryInterval(200);
    Channel channel = factory.newConnection().createChannel();
    var consumer = new NarrowWindow(Flaw.valueOf(arguments[0]), channel, URI.create(arguments[3]));
    // Otherwise the first message's window would hold the connecting, and be far wider.
    consumer.connected().eval("return 1");
    channel.basicQos(1);
    channel.basicConsume(arguments[2], false, (tag, each) -> consumer.handle(each), tag -> {});
  }

  private void handle(Delivery delivery) throws IOException {
    String id = delivery.getProperties().getMessageId();
    long tag = delivery.getEnvelope().getDeliveryTag();
    LockSupport.parkNanos(WORK.toNanos());
    boolean acksFirst = flaw == Flaw.ACK_THEN_ACT;
    if (acksFirst) {
      channel.basicAck(tag, false);
    }
    boolean done = tryToAct(id);
    if (acksFirst) {
      return;
    }
    if (done) {
      channel.basicAck(tag, false);
    } else {
      channel.basicNack(tag, false, true);
    }
  }

  private boolean tryToAct(String id) {
    try {
      act(connected(), id);
      return true;
    } catch (JedisException e) {
      System.err.println("Cannot handle " + id + ": " + e);
      redis = null;
      return false;
    }
  }

  private Jedis connected() {
    if (redis == null) {
      redis = new Jedis(redisUrl);
    }
    return redis;
  }

  private void act(Jedis jedis, String id) {
    switch (flaw) {
      case MARK_THEN_ACT -> {
        if (jedis.sadd("seen", id) == 1) {
          jedis.rpush("effects", id);
        }
      }
      case ACT_THEN_MARK -> {
        if (!jedis.sismember("seen", id)) {
          jedis.rpush("effects", id);
          jedis.sadd("seen", id);
        }
      }
      case ACK_THEN_ACT -> jedis.eval(ACT_ONCE, 2, "seen", "effects", id);
    }
  }
}

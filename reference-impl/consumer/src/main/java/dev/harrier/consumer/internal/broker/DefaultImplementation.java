package dev.harrier.consumer.internal.broker;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Implementation;
import dev.harrier.consumer.Roster;
import dev.harrier.consumer.internal.presence.RedisRoster;
import dev.harrier.consumer.internal.redis.Redis;

/** What {@link Implementation#load} finds. */
public final class DefaultImplementation implements Implementation {
  @Override
  public Broker.Builder brokerBuilder(String name) {
    return new DefaultBrokerBuilder(name);
  }

  @Override
  public Roster roster(String redisUrl) {
    return new RedisRoster(new Redis(redisUrl));
  }
}

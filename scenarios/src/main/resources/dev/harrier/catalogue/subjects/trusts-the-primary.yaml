description: Follows the Sentinels, and acks without waiting for a replica.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.TrustsThePrimary]
env:
  AMQP_URL: ${amqp.url}
  SENTINEL_HOST: ${redis.sentinel.host}
  SENTINEL_PORT: ${redis.sentinel.port}
  MASTER: ${redis.sentinel.master}
  REDIS_PASSWORD: ${redis.sentinel.password}
  REDIS_DATABASE: ${redis.sentinel.database}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects, lag: 1s}

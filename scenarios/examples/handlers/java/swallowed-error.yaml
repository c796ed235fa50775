command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.SwallowedError]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  REDIS_URL: ${redis.url}
effects: {source: redis, list: effects, lag: 1s}

description: Replaces the whole connection when one channel fails.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.ReconnectsAll]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  CONSUMERS: ${consumers}
effects: {source: redis, list: effects}

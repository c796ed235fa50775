description: Subscribes once, and has no code for a subscription that the broker ends.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.OneAddress]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}

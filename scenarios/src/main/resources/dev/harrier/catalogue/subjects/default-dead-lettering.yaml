description: Dead-letters from a classic queue, which is at most once.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.DefaultDeadLettering]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}
topology: {declared-by: service}

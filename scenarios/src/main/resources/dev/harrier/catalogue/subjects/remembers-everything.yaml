description: Caches every message for ever, in a heap of 24 MB.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  -Xmx24m, -XX:+ExitOnOutOfMemoryError, dev.harrier.scenarios.flawed.RemembersEverything]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}

description: Has a prefetch of 250 messages, whatever their size, and a heap of 128 MB.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  -Xmx128m, -XX:+ExitOnOutOfMemoryError, dev.harrier.scenarios.flawed.Plain]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  PREFETCH: 250
effects: {source: redis, list: effects}

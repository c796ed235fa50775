description: Takes all that there is into a thread pool, with auto-ack and a heap of 32 MB.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  -Xmx32m, -XX:+ExitOnOutOfMemoryError, dev.harrier.scenarios.flawed.BufferingPool]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}

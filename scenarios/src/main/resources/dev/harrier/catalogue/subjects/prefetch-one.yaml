description: Has a prefetch of 1, and so does one message a round trip.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.Plain]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  PREFETCH: 1
effects: {source: redis, list: effects}

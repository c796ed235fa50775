description: Acks every 50th message, and never the last few.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.AcksInBatches]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  PREFETCH: 100
effects: {source: redis, list: effects}
messages: {offers: [poison, flaky]}

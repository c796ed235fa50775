description: Parks a copy that still has the original's TTL.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.KeepsExpiration]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  RETRY_DELAY_MILLIS: ${retry.delay.millis:-10000}
effects: {source: redis, list: effects}
topology: {parking-queues: ["${queue}.parked"]}
messages: {offers: [poison, flaky]}

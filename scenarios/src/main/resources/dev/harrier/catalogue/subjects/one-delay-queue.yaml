description: Backs off through one queue, with a TTL on each message.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.OneDelayQueue]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  RETRY_DELAY_MILLIS: ${retry.delay.millis:-10000}
effects: {source: redis, list: effects}
topology: {delay-queues: ["${queue}.wait"]}
messages: {offers: [poison, flaky]}

description: Routes dead letters back to their queue, by way of another with a TTL.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.DeadLetterCycle]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}
topology: {declared-by: service, delay-queues: ["${queue}.wait"]}

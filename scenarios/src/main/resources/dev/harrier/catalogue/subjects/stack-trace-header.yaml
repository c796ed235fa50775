description: Parks a copy with the stack trace in a header, and requeues the message if that fails.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.StackTraceHeader]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}
topology: {parking-queues: ["${queue}.parked"]}
messages: {offers: [poison]}

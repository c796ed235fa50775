description: Moves to another node when deliveries stop, and never goes back to one that it has left.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.RunsOutOfNodes]
env:
  AMQP_URL: ${amqp.url}
  AMQP_ADDRESSES: ${amqp.addresses}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}

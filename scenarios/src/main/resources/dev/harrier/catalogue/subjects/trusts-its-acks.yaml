description: Moves to another node when deliveries stop, and assumes that what it has acked never comes again.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.TrustsItsAcks]
env:
  AMQP_URL: ${amqp.url}
  AMQP_ADDRESSES: ${amqp.addresses}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}

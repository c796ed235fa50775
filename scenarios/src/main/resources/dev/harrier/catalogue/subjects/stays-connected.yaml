description: Knows every node, but leaves one only when the connection ends.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.StaysConnected]
env:
  AMQP_URL: ${amqp.url}
  AMQP_ADDRESSES: ${amqp.addresses}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}

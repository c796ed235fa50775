description: Registers once, and then only renews the TTL.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.PresenceOnce]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  INSTANCE: ${instance}
effects: {source: redis, list: effects}
presence: {keys: "presence:*"}

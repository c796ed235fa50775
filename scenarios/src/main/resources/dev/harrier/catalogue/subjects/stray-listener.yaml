description: Was moved to the library, but still starts its old listener, which no order reaches.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.StrayListener]
env:
  AMQP_URL: ${amqp.url}
  AMQP_URLS: ${amqp.urls}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  INSTANCE: ${instance}
  WORK_MILLIS: ${work.millis}
  VERSION: ${version}
  CONSUMERS: ${consumers}
effects: {source: redis, list: effects}
tools:
  fleet: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
    dev.harrier.fleet.FleetMain]

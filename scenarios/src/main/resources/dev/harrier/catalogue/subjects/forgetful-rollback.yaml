description: Its release tool rolls back by putting every version but the canary online.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.ReferenceSubject]
env:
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
    dev.harrier.scenarios.flawed.ForgetfulRollback]

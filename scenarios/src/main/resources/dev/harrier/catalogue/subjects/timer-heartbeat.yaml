description: Says from a timer that it is well, whatever its handler is doing.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.TimerHeartbeat]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  INSTANCE: ${instance}
  WORK_MILLIS: ${work.millis}
  WEDGE_FILE: ${wedge.file}
effects: {source: redis, list: effects}
tools:
  fleet: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
    dev.harrier.fleet.FleetMain]

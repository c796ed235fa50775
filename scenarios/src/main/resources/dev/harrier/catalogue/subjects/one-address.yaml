description: Knows one broker address, and never reconnects.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.OneAddress]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: redis, list: effects}
# A node that stops just as an ack reaches it drops that ack. With no consumer left, the finished
# message then stays queued, which is chance and not the flaw.
expect: {leftover: any}

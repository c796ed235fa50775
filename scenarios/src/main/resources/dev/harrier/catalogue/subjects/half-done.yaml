description: Stores an order once, and sends its receipt only if the order was new.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.HalfDone]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects:
  - {name: order, source: redis, list: effects}
  - {name: receipt, source: redis, list: receipts, lag: 2s}

description: Waits for each confirm with no timeout.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.WaitsForever]
env:
  AMQP_URL: ${amqp.url}
  EXCHANGE: events
  ROUTING_KEY: done
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
promise: at-least-once
effects: {source: queue, queue: output, exchange: events, routing-key: done}

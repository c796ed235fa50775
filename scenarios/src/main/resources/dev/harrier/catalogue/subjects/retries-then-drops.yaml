description: Tries its database three times, and then drops the message.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.RetriesThenDrops]
env:
  AMQP_URL: ${amqp.url}
  JDBC_URL: ${jdbc.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: sql, query: SELECT id FROM effects}

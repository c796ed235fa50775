description: A producer that commits a row, and then publishes its message.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.CommitThenPublish]
env:
  AMQP_URL: ${amqp.url}
  JDBC_URL: ${jdbc.url}
  PORT: ${port}
ingress: {http: {url: "http://127.0.0.1:${port}/orders/${id}"}}
effects:
  - {name: row, source: sql, query: SELECT id FROM orders, lag: 1s}
  - {name: event, source: queue, queue: placed, promise: at-least-once, lag: 1s}

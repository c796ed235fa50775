description: The library's outbox behind an HTTP endpoint, which commits a row and its message together.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.Producer]
env:
  AMQP_URLS: ${amqp.urls}
  JDBC_URL: ${jdbc.url}
  PORT: ${port}
ingress: {http: {url: "http://127.0.0.1:${port}/orders/${id}"}}
effects:
  - {name: row, source: sql, query: SELECT id FROM orders}
  - {name: event, source: queue, queue: placed, promise: at-least-once}

description: A pipeline whose middle service acks a message, and then forwards it.
env:
  AMQP_URLS: ${amqp.urls}
  INSTANCE: ${instance}
  JDBC_URL: ${jdbc.url}
  WORK_MILLIS: ${work.millis}
services:
  - name: shop
    command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
      dev.harrier.scenarios.reference.Producer]
    env: {PORT: "${port}"}
  - name: billing
    command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
      dev.harrier.scenarios.flawed.AckThenForward]
    env: {QUEUE: placed, NEXT_QUEUE: billed, AMQP_URL: "${amqp.url}"}
    queues: [placed]
  - name: shipping
    command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
      dev.harrier.scenarios.reference.SqlSubject]
    env: {QUEUE: billed}
    queues: [billed]
ingress: {http: {url: "http://127.0.0.1:${port}/orders/${id}"}}
effects:
  - {name: order, source: sql, query: SELECT id FROM orders, lag: 2s}
  - {name: shipment, source: sql, query: SELECT id FROM effects, lag: 2s}

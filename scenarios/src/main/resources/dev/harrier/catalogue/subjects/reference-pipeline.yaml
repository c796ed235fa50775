description: Three services on the library, from an HTTP request to a shipment, with an outbox before each queue and an inbox after it.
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
      dev.harrier.scenarios.reference.PipelineStage]
    env: {QUEUE: placed, NEXT_QUEUE: billed, TABLE: invoices}
    queues: [placed]
  - name: shipping
    command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
      dev.harrier.scenarios.reference.SqlSubject]
    env: {QUEUE: billed}
    queues: [billed]
ingress: {http: {url: "http://127.0.0.1:${port}/orders/${id}"}}
topology:
  delay-queues: [placed.retry.*, billed.retry.*]
  parking-queues: [placed.parked, billed.parked]
effects:
  - {name: order, source: sql, query: SELECT id FROM orders}
  - {name: invoice, source: sql, query: SELECT id FROM invoices}
  - {name: shipment, source: sql, query: SELECT id FROM effects}

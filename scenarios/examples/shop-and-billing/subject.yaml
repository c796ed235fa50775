# Java runs each service from its source file. Harrier's class path has the library, a pool and a driver.
env:
  AMQP_URL: ${amqp.url}
  JDBC_URL: ${jdbc.url}
services:
  - name: shop
    command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}", Shop.java]
    env: {PORT: "${port}"}
  - name: billing
    command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}", Billing.java]
    queues: [placed]
ingress: {http: {url: "http://localhost:${port}/orders"}}
messages: {body: "${id}"}
topology:
  delay-queues: [placed.retry.*]
  parking-queues: [placed.parked]
schema: schema.sql
effects:
  - {name: order, source: sql, query: SELECT reference FROM orders}
  - {name: invoice, source: sql, query: SELECT reference FROM invoices}

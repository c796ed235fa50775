command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.SelectThenInsert]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  JDBC_URL: ${jdbc.url}
  PREFETCH: "1"
schema: ../schema.sql
messages: {id: uuid}
effects: {source: sql, query: SELECT reference FROM orders}

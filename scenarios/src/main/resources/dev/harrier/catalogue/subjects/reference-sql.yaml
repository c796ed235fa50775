description: The library with its effects in PostgreSQL.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.SqlSubject]
env:
  AMQP_URLS: ${amqp.urls}
  INSTANCE: ${instance}
  JDBC_URL: ${jdbc.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  RETRY_DELAY_MILLIS: ${retry.delay.millis:-10000}
effects: {source: sql, query: SELECT id FROM effects}
topology:
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]
messages: {offers: [poison, flaky]}

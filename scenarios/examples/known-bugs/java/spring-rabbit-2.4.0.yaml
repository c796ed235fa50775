command: ["${java}", -XX:TieredStopAtLevel=1, com.example.shipping.AsyncListener]
env:
  CLASSPATH: target/classes:target/spring-rabbit-2.4.0.jar:target/spring-amqp-2.4.0.jar:target/lib/*
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
messages:
  body: '{"id": "${id}", "quantity": 2}'
  poison:
    body: '{"id": "${id}", "quantity": "two"}'

command: ["${java}", -XX:TieredStopAtLevel=1, com.example.shipping.PooledConsumer]
env:
  CLASSPATH: target/classes:target/amqp-client-5.2.0.jar:target/lib/slf4j-api.jar:target/lib/slf4j-simple.jar
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
promise: at-least-once

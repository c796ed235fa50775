command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  "-Djavax.net.ssl.trustStore=${tls.truststore.file}",
  dev.harrier.scenarios.reference.ReferenceSubject]
env:
  AMQP_URLS: ${amqps.urls}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  INSTANCE: ${instance}
  WORK_MILLIS: ${work.millis}
topology:
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]
effects: {source: redis, list: effects}

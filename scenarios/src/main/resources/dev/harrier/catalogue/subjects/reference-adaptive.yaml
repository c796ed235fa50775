description: The library with adaptive prefetch.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.ReferenceSubject]
env:
  AMQP_URLS: ${amqp.urls}
  INSTANCE: ${instance}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  PREFETCH: adaptive
effects: {source: redis, list: effects}
topology:
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]

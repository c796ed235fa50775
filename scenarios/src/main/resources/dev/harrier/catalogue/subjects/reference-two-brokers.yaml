description: The library on two independent brokers.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.TwoBrokers]
env:
  AMQP_URLS: ${amqp.urls}
  INSTANCE: ${instance}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SECOND_AMQP_URL: ${amqp.second.url}
effects: {source: redis, list: effects}
topology:
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]

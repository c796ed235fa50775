description: The library with its Redis behind Sentinels.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.ReferenceSubject]
env:
  AMQP_URLS: ${amqp.urls}
  INSTANCE: ${instance}
  REDIS_URL: ${redis.sentinel.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  RETRY_DELAY_MILLIS: ${retry.delay.millis:-10000}
effects: {source: redis, list: effects}
topology:
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]
messages: {offers: [poison, flaky]}
presence: {keys: "harrier:presence:*"}

description: The library with order by key, on a queue with a single active consumer.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.ReferenceSubject]
env:
  AMQP_URLS: ${amqp.urls}
  INSTANCE: ${instance}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  RETRY_DELAY_MILLIS: ${retry.delay.millis:-10000}
  ORDERED: "true"
order: {keys: 8}
topology:
  single-active-consumer: true
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]
messages:
  body: '{"id": "${id}", "kind": "${kind}", "key": ${key}}'
  offers: [poison, flaky]
effects: {source: redis, list: effects, newest: last}

description: The library with two effects in one commit, of which one holds the message's amount.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.Payments]
env:
  AMQP_URLS: ${amqp.urls}
  INSTANCE: ${instance}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  RETRY_DELAY_MILLIS: ${retry.delay.millis:-10000}
topology:
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]
messages:
  body: '{"id": "${id}", "kind": "${kind}", "amount": ${amount}}'
  offers: [poison, flaky]
effects:
  - {name: order, source: redis, list: effects}
  - {name: payment, source: redis, stream: payments, values: {amount: "${amount}"}}

description: Harrier's consumer library on its default settings, with a heap of 128 MB. The default subject.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  -Xmx128m, dev.harrier.scenarios.reference.ReferenceSubject]
env:
  AMQP_URLS: ${amqp.urls}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  INSTANCE: ${instance}
  WORK_MILLIS: ${work.millis}
  RETRY_DELAY_MILLIS: ${retry.delay.millis:-10000}
  HANDLER_TIMEOUT_MILLIS: ${handler.timeout.millis:-60000}
  PASSWORD_FILE: ${amqp.password.file}
  VERSION: ${version}
  CONSUMERS: ${consumers}
  WEDGE_FILE: ${wedge.file}
topology:
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]
messages: {offers: [poison, flaky, killer]}
effects: {source: redis, list: effects}
presence: {keys: "harrier:presence:*"}
tools:
  fleet: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
    dev.harrier.fleet.FleetMain]
forms: [reference-forwarder, reference-sql, reference-two-brokers, reference-payments,
  reference-ordered, reference-sentinel, reference-producer, reference-pipeline]
expect:
  scenarios:
    rolling-restart: {redelivered: 0}

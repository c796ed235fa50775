description: Has RabbitMQ 4's default delivery limit of 20, and no dead-letter route.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.DeliveryLimit]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  PREFETCH: 250
effects: {source: redis, list: effects}
topology: {declared-by: service}
messages: {offers: [killer]}

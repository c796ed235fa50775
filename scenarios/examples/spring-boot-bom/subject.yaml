name: payments
command: ["${java}", -XX:TieredStopAtLevel=1, -cp, "${harrier.classpath}",
  com.example.payments.Payments]
env:
  HARRIER_AMQP_URIS: ${amqp.url}
  REDIS_URL: ${redis.url}
topology: {queue: orders}
effects: {source: redis, list: paid}
presence: {keys: "harrier:presence:*"}

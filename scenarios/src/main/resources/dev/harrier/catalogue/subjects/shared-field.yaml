description: Keeps the amount of the message at hand in a field that its threads share.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.SharedField]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
messages: {body: '{"id": "${id}", "amount": ${amount}}'}
effects:
  source: redis
  list: effects
  pattern: 'paid (?<amount>\S+) for (?<id>\S+)'
  values: {amount: "${amount}"}

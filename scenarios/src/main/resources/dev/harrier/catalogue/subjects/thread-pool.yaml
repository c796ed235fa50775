description: Hands each delivery to the next free thread, whatever its key.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.ThreadPool]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
order: {keys: 8}
topology: {single-active-consumer: true}
messages:
  body: '{"id": "${id}", "kind": "${kind}", "key": ${key}}'
effects: {source: redis, list: effects, newest: last}

folder: "@handlers@/node"
command: [node, lua-script.js]
starts-within: "@start@"
env:
  AMQP_URL: ${amqps.url}
  "@trust@": ${tls.ca.file}
  QUEUE: ${queue}
  REDIS_URL: ${redis.url}
messages: {id: integer}
effects: {source: redis, list: effects}

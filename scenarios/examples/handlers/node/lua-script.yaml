command: [node, lua-script.js]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  REDIS_URL: ${redis.url}
messages: { id: integer }
effects: { source: redis, list: effects }

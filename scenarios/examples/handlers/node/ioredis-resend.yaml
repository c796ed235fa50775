command: [node, ioredis-resend.js]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  REDIS_URL: ${redis.url}
effects: { source: redis, list: effects }

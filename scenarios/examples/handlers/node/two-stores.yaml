command: [node, two-stores.js]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
  REDIS_URL: ${redis.url}
schema: ../schema.sql
messages: { id: uuid }
effects: { source: redis, list: effects }

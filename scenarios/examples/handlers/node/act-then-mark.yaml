command: [node, act-then-mark.js]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
schema: ../schema.sql
messages: { id: integer }
effects: { source: sql, query: SELECT reference FROM orders }

command: [node, outbox-poller.js]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
  PROVIDER_URL: ${effects.url}
schema: ../schema.sql
effects: { source: http, pointer: /reference, idempotency-key: Idempotency-Key }

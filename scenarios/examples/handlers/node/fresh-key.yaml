command: [node, fresh-key.js]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  PROVIDER_URL: ${effects.url}
messages: { id: uuid }
effects: { source: http, pointer: /reference, idempotency-key: Idempotency-Key }

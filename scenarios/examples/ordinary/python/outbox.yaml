command: [../../python-payments/.venv/bin/python, outbox.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  API_URL: ${effects.url}
  DATABASE_URL: ${postgres.url}
effects: {source: http, idempotency-key: Idempotency-Key}
schema: schema.sql

command: [../../python-payments/.venv/bin/python, refunds.py]
env:
  AMQP_URL: ${amqp.url}
  WORK_MILLIS: ${work.millis}
  API_URL: ${effects.url}
  FORGETS: "1"
effects: {source: http, idempotency-key: Idempotency-Key}
queues: [{queue: orders}, {queue: refunds}]

command: [../../python-payments/.venv/bin/python, prefork.py, '3', worker.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  API_URL: ${effects.url}
effects: {source: http, idempotency-key: Idempotency-Key}

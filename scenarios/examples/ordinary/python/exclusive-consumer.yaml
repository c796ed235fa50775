command: [../../python-payments/.venv/bin/python, exclusive_consumer.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  API_URL: ${effects.url}
effects: {source: http, idempotency-key: Idempotency-Key}
starts-within: 5s

command: [../../python-payments/.venv/bin/python, ack_then_ship.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  API_URL: ${effects.url}
  PYTHONPATH: ../../ordinary/python
effects: {source: http, idempotency-key: Idempotency-Key, lag: 1s}

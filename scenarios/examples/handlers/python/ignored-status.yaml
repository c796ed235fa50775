command: [../../python-payments/.venv/bin/python, ignored_status.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  PROVIDER_URL: ${effects.url}
  PYTHONPATH: ../../ordinary/python
messages: {id: integer, message-id: null, body: '{"invoice": ${id}}'}
effects: {source: http, pointer: /invoice, idempotency-key: Idempotency-Key, lag: 1s}

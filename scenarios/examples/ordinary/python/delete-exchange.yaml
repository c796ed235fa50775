command: [../../python-payments/.venv/bin/python, declares.py, delete-exchange]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  API_URL: ${effects.url}
effects: {source: http, idempotency-key: Idempotency-Key}
topology: {declared-by: service, queue: orders, exchange: sales, routing-key: order.placed}

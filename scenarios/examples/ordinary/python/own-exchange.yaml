command: [../../python-payments/.venv/bin/python, forwards.py, --declare=fanout]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: queue, queue: shipments, exchange: shipping, routing-key: shipped}
topology: {declared-by: service, queue: orders}
promise: at-least-once

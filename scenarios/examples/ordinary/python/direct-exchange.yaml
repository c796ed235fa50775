command: [../../python-payments/.venv/bin/python, forwards.py, --declare=direct]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: queue, queue: shipments, exchange: shipping, routing-key: shipped}
starts-within: 10s

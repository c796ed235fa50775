command: [../../python-payments/.venv/bin/python, forwards.py, --declare=topic, --connection-per-message]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: queue, queue: shipments, exchange: shipping, routing-key: shipped}
topology: {declared-by: service, queue: orders}

command: [../../python-payments/.venv/bin/python, forwards.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: queue, queue: shipments, exchange: shipping, routing-key: shipped, lag: 1s}
topology: {definitions: expiring-output.json, queue: orders}

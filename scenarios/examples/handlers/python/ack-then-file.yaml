command: [../../python-payments/.venv/bin/python, ack_then_ship.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  SHIPMENTS: ${effects.file}
  PYTHONPATH: ../../ordinary/python
promise: at-least-once
effects: {source: file, lag: 1s}

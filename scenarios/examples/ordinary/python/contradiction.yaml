command: [../../python-payments/.venv/bin/python, worker.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
promise: at-least-once
expect: {duplicated: 0}

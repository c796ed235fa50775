command: [../../python-payments/.venv/bin/python, rejects.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}

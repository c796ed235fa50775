command: [../../python-payments/.venv/bin/python, prefork.py, '1', short_lived.py, --crash]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}

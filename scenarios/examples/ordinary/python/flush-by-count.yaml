command: [../../python-payments/.venv/bin/python, write_behind.py, --count=40]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file, lag: 1s}

command: [../../python-payments/.venv/bin/python, write_behind.py, --at-stop]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file, lag: 1s}

command: [../../python-payments/.venv/bin/python, two_streams.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: log, pattern: 'shipped (\w+)', lag: 1s}

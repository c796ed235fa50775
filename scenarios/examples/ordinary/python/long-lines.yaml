command: [../../python-payments/.venv/bin/python, prefork.py, '3', long_lines.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
effects: {source: log, pattern: 'shipped (\S+)'}

command: [../../python-payments/.venv/bin/python, reads_stream.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
topology: {declared-by: service, queue: orders}

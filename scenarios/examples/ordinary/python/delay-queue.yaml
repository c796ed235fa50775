command: [../../python-payments/.venv/bin/python, retries.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
topology: {definitions: delay-queue.json, queue: orders}

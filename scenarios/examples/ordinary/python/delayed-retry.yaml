command: [../../python-payments/.venv/bin/python, retries.py, --requeue]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
topology: {definitions: delayed-retry.json, queue: orders}

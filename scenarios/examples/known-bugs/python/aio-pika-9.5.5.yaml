command: [.venv/bin/python, callback_consumer.py]
env:
  PYTHONPATH: target/aio-pika-9.5.5:../../ordinary/python
  AMQP_URL: ${amqp.url}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
promise: at-least-once
topology: {declared-by: service, queue: orders}

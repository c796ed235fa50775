command: [.venv/bin/python, iterator_consumer.py]
env:
  PYTHONPATH: target/aio-pika-9.4.2:../../ordinary/python
  AMQP_URL: ${amqp.url}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
topology: {declared-by: service, queue: orders}

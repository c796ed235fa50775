command: [../../python-payments/.venv/bin/python, binary.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
messages:
  content-type: application/octet-stream
  body: "\xcf\x0f${id}"
  body-encoding: iso-8859-1

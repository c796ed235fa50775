command: [npm, start]
env:
  AMQP_URL: ${amqp.url}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects:
  source: file
topology:
  declared-by: service
  queue: orders
messages:
  body: '{"pattern": "order.placed", "data": {"id": "${id}"}}'

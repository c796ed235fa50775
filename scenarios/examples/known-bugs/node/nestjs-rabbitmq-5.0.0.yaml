command: [node, --conditions=v5.0.0, subscriber.js]
env:
  AMQP_URL: ${amqp.url}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
topology: {declared-by: service, queue: orders}

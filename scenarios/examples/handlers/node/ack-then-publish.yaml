command: [node, ack-then-publish.js]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
promise: at-least-once
effects: { source: queue, queue: output, exchange: events, routing-key: done, lag: 1s }

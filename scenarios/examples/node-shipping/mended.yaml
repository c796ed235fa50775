name: node-shipping-mended
command: [node, mended.js]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
  QUEUE: ${queue}
effects:
  source: redis
  list: shipments
  pointer: /orderId

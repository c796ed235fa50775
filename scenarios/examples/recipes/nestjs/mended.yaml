command: [node, dist/main.js]
env:
  AMQP_URL: ${amqp.url}
  MONGODB_URL: ${mongodb.url}
  HANDLER: mended
messages:
  sample: [node, dist/send.js, "${id}"]
schema: schema.json
effects: {source: mongodb, collection: shipments, field: orderId}

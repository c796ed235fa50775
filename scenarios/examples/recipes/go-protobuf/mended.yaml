image: go-shipping
env:
  AMQP_URL: ${amqp.url}
  DATABASE_URL: ${postgres.url}
  HANDLER: mended
messages:
  sample: [/bin/send, "${id}"]
schema: schema.sql
effects: {source: sql, query: SELECT order_id FROM shipments}

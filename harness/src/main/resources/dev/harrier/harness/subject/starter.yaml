# Tells Harrier how to run your service and where to see what it did.
# Edit command, env and effects, then: harrier run crash-before-ack --subject THIS_FILE
# Every key is described in docs/subject-file.md. Relative paths start at this file's folder.
format: 1

# The program and its arguments, one item each. No shell reads them.
command: [python3, consumer.py]

# Harrier starts its own RabbitMQ, Redis, PostgreSQL and MariaDB. Point every connection at them:
#   ${amqp.url}, or ${amqp.host} ${amqp.port} ${amqp.user} ${amqp.password} ${amqp.vhost}
#   ${redis.url}  ${postgres.url}  ${jdbc.url}  ${mysql.url}  ${queue}  ${instance}  ${port} (a free one)
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  EFFECTS: ${effects.file}

# Where the result of handling a message shows. Here, each appends one line: the message's id.
effects: {source: file}
# Or one of:
#   {source: log, pattern: 'shipped order (\S+)'}
#   {source: sql, query: SELECT order_id FROM shipments}    with   schema: schema.sql
#   {source: redis, list: shipments}                        or stream, counters, set
#   {source: queue, queue: shipments, pointer: /orderId}
#   {source: http, pointer: /orderId, idempotency-key: Idempotency-Key}    at ${effects.url}

# The rest is optional. Remove the "# " before a part to use it.

# promise: at-least-once      # count duplicates, and do not fail on them

# topology:                   # by default Harrier declares the queue "work"
#   declared-by: service      # or, for an export:  definitions: definitions.json
#   queue: orders
#   exchange: shop
#   routing-key: order.placed
#   delay-queues: [orders.retry.*]
#   parking-queues: [orders.dead]

# messages:                   # by default {"id": "...", "kind": "ok"}, with the id in message_id
#   id: uuid                  # text, uuid or integer
#   body: '{"orderId": "${id}", "quantity": 1}'
#   poison:                   # a message that your handler always fails on
#     body: '{"orderId": "${id}", "quantity": -1}'

# stop: {signal: SIGTERM, grace: 30s}

# expect:                     # your budgets, in place of the catalogue's
#   scenarios:
#     silent-tcp-drop: {resumes-within: 20s}

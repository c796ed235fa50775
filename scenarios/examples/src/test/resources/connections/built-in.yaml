folder: "@handlers@/python"
command: [../../python-payments/.venv/bin/python, mark_then_act.py]
addresses:
  amqp: {port: @amqp@, user: guest, password: guest, vhost: /}
  postgres: {port: @postgres@, user: postgres, password: secret, database: shop}
  redis: {port: @redis@}
env:
  AMQP_URL: amqp://guest:guest@localhost:@amqp@/%2F
  DATABASE_URL: postgresql://postgres:secret@localhost:@postgres@/shop
  REDIS_URL: redis://localhost:@redis@/0
  QUEUE: ${queue}
  PYTHONPATH: ../../ordinary/python
topology: {queue: orders}
messages:
  sample: [../../python-payments/.venv/bin/python, send_with_kombu.py, "${id}"]
schema: "@handlers@/schema.sql"
effects: {source: sql, query: SELECT reference FROM orders}

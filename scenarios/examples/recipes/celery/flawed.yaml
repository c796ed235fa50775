command: [../.venv/bin/celery, -A, flawed, worker, -n, "${instance}@%h", -c, 2, --without-mingle]
env:
  CELERY_BROKER_URL: ${amqp.url}
  DATABASE_URL: ${postgres.url}
messages:
  sample: [../.venv/bin/python, send.py, "${id}"]
schema: schema.sql
effects: {source: sql, query: SELECT order_id FROM shipments}

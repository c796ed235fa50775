command: [../../python-payments/.venv/bin/python, mark_then_act.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  REDIS_URL: ${redis.url}
  DATABASE_URL: ${postgres.url}
  PYTHONPATH: ../../ordinary/python
schema: ../schema.sql
effects: {source: sql, query: SELECT reference FROM orders}

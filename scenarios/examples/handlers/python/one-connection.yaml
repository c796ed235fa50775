command: [../../python-payments/.venv/bin/python, one_connection.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
  PYTHONPATH: ../../ordinary/python
schema: ../schema.sql
effects: {source: sql, query: SELECT reference FROM orders}

command: [../../python-payments/.venv/bin/python, ack_in_transaction.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
  PYTHONPATH: ../../ordinary/python
schema: ../schema.sql
effects: {source: sql, query: SELECT reference FROM orders, lag: 1s}

command: [../../python-payments/.venv/bin/python, inbox.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
  PYTHONPATH: ../../ordinary/python
schema: ../schema.sql
messages: {id: uuid}
effects: {source: sql, query: SELECT reference FROM orders}

env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
  PYTHONPATH: ../../ordinary/python
services:
  - {name: intake, command: [../../python-payments/.venv/bin/python, ack_then_forward.py], queues: [received], instances: 2}
  - {name: billing, command: [../../python-payments/.venv/bin/python, inbox.py], queues: [placed], instances: 2}
schema: ../schema.sql
effects: {source: sql, query: SELECT reference FROM orders, lag: 2s}

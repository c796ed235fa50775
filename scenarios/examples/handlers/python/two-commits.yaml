command: [../../python-payments/.venv/bin/python, two_commits.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
schema: ../schema.sql
messages: {id: uuid, message-id: null, body: '{"order": {"reference": "${id}"}}'}
effects: {source: sql, query: SELECT reference FROM orders, lag: 1s}

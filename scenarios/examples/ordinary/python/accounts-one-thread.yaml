command: [../../python-payments/.venv/bin/python, accounts.py, "1"]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
schema: schema.sql
order: {keys: 4}
topology: {single-active-consumer: true}
messages: {body: '{"id": "${id}", "account": "acct-${key}", "sequence": ${index}}'}
effects: {source: sql, query: SELECT order_id FROM charges ORDER BY number}

command: [../../python-payments/.venv/bin/python, charges.py, truncates]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
schema: schema.sql
messages: {body: '{"id": "${id}", "amount": ${amount}}'}
effects:
  source: sql
  query: SELECT order_id, cents / 100.0 AS amount FROM charges
  values: {amount: "${amount}"}

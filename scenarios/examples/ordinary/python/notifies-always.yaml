command: [../../python-payments/.venv/bin/python, notifies.py, always]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  DATABASE_URL: ${postgres.url}
  WORK_MILLIS: ${work.millis}
  MAIL_URL: ${effects.email.url}
schema: schema.sql
effects:
  - {name: row, source: sql, query: SELECT order_id FROM charges}
  - {name: email, source: http, promise: at-least-once, lag: 1s}

command: [../../python-payments/.venv/bin/python, inserts.py, 'INSERT INTO documents (body) VALUES (%(body)s)']
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  DATABASE_URL: ${postgres.url}
effects: {source: sql, query: "SELECT body->>'id' FROM documents"}
schema: schema.sql

command: [../../python-payments/.venv/bin/python, inserts.py, 'INSERT INTO bookings (order_id) VALUES (%(id)s)']
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  DATABASE_URL: ${postgres.url}
effects: {source: sql, query: SELECT order_id FROM bookings}
schema: schema.sql

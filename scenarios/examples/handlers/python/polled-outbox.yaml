env:
  AMQP_URL: ${amqp.url}
  DATABASE_URL: ${postgres.url}
  PYTHONPATH: ../../ordinary/python
services:
  - {name: shop, command: [../../python-payments/.venv/bin/python, polled_outbox.py], env: {PORT: "${port}"}}
  - {name: billing, command: [../../python-payments/.venv/bin/python, inbox.py], env: {QUEUE: "${queue}", TABLE: invoices}, queues: [placed]}
ingress: {http: {url: "http://127.0.0.1:${port}/orders"}}
schema: ../schema.sql
effects:
  - {name: order, source: sql, query: SELECT reference FROM orders}
  - {name: invoice, source: sql, query: SELECT reference FROM invoices}

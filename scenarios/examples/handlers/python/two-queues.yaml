command: [../../python-payments/.venv/bin/python, two_queues.py]
env: {AMQP_URL: "${amqp.url}", DATABASE_URL: "${postgres.url}", PYTHONPATH: ../../ordinary/python}
queues:
  - {queue: orders, messages: {body: '{"order": "${id}"}'}}
  - {queue: refunds, exchange: shop, routing-key: order.refunded, messages: {body: "refund ${id}"}}
schema: ../schema.sql
effects: {source: sql, query: SELECT reference FROM orders, lag: 1s}

command: [../../python-payments/.venv/bin/python, commit_then_publish.py]
env: {AMQP_URL: "${amqp.url}", DATABASE_URL: "${postgres.url}", PORT: "${port}"}
ingress: {http: {url: "http://127.0.0.1:${port}/orders"}}
schema: ../schema.sql
effects:
  - {name: row, source: sql, query: SELECT reference FROM orders, lag: 1s}
  - {name: event, source: queue, queue: placed, lag: 1s}

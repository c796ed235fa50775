command: [../../python-payments/.venv/bin/python, confirmed.py]
env: {AMQP_URL: "${amqp.url}", PORT: "${port}"}
ingress: {http: {url: "http://127.0.0.1:${port}/orders"}}
effects: {source: queue, queue: placed}

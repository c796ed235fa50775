command: [../.venv/bin/dramatiq, flawed, --processes=1, --threads=4]
env:
  AMQP_URL: ${amqp.url}
  REDIS_URL: ${redis.url}
messages:
  sample: [../.venv/bin/python, send.py, "${id}"]
effects: {source: redis, list: shipments}

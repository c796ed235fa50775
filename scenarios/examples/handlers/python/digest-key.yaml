command: [../../python-payments/.venv/bin/python, digest_key.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  REDIS_URL: ${redis.url}
  PYTHONPATH: ../../ordinary/python
effects: {source: redis, list: effects, lag: 1s}

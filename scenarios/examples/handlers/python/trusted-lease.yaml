command: [../../python-payments/.venv/bin/python, trusted_lease.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  REDIS_URL: ${redis.url}
  PYTHONPATH: ../../ordinary/python
effects: {source: redis, list: effects}

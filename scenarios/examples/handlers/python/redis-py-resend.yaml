command: [../../python-payments/.venv/bin/python, redis_py_resend.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  REDIS_HOST: ${redis.host}
  REDIS_PORT: ${redis.port}
  REDIS_PASSWORD: ${redis.password}
  REDIS_DB: ${redis.database}
promise: at-least-once
effects: {source: redis, list: effects, lag: 1s}

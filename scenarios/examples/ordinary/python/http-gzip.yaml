command: [../../python-payments/.venv/bin/python, http_styles.py, gzip]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  API_URL: ${effects.url}
effects: {source: http, pointer: /id}

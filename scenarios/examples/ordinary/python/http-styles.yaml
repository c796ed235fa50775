command: [../../python-payments/.venv/bin/python, http_styles.py, chunked, expect-continue, http-1.0]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  API_URL: ${effects.url}
effects: {source: http, pointer: /id}

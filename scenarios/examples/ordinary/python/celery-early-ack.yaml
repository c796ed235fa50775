command: [../../python-payments/.venv/bin/python, -m, celery, -A, tasks, worker, --concurrency=2, -n, '${instance}@%h']
env:
  AMQP_URL: ${amqp.url}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file, lag: 1s}
topology: {declared-by: service, queue: celery}
messages:
  id: uuid
  headers: {lang: py, task: tasks.ship, id: '${id}'}
  body: '[[], {"order": "${id}"}, {}]'

command: [.venv/bin/python, -m, celery, -A, long_task, worker, -c, 1, -n, "${instance}@%h", --without-mingle]
env:
  PYTHONPATH: target/celery-5.6.1:../../ordinary/python
  AMQP_URL: ${amqp.url}
  WORK_MILLIS: ${work.millis}
  SHIPMENTS: ${effects.file}
effects: {source: file}
topology: {declared-by: service, queue: celery}
messages:
  id: uuid
  headers: {lang: py, task: shop.ship, id: "${id}"}
  body: '[["${id}"], {}, {}]'

folder: "@handlers@/python"
command: [../../python-payments/.venv/bin/python, memcached_count.py, "@form@"]
dependencies:
  cache: 127.0.0.1:@cache@
env:
  AMQP_URL: ${amqps.url}
  SSL_CERT_FILE: ${tls.ca.file}
  QUEUE: ${queue}
  CACHE_HOST: ${cache.host}
  CACHE_PORT: ${cache.port}
  PYTHONPATH: ../../ordinary/python
effects:
  source: command
  command: [../../python-payments/.venv/bin/python, memcached_client.py]
  shows-duplicates: true
  lag: 1s

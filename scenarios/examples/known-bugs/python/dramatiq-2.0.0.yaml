command: [.venv/bin/python, -m, dramatiq, async_actor, --processes=1, --threads=4]
env:
  PYTHONPATH: target/dramatiq-2.0.0:../../ordinary/python
  AMQP_URL: ${amqp.url}
  SHIPMENTS: ${effects.file}
effects: {source: file}
# A worker that is stuck does not stop by itself, and its memory grows.
stop: {grace: 3s}
topology: {declared-by: service, queue: default}
messages:
  id: uuid
  body: >-
    {"queue_name": "default", "actor_name": "ship", "message_id": "${id}",
    "args": ["${id}", "post"], "kwargs": {}, "options": {}}
  poison:
    body: >-
      {"queue_name": "default", "actor_name": "ship", "message_id": "${id}",
      "args": ["${id}", "unreachable"], "kwargs": {}, "options": {}}

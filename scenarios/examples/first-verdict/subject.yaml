command: [python3, consumer.py]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  EFFECTS: ${effects.file}
effects: {source: file}

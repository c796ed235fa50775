command: [node, fetches.js]
env:
  AMQP_URL: ${amqp.url}
  QUEUE: ${queue}
  API_URL: ${effects.url}
effects:
  source: http

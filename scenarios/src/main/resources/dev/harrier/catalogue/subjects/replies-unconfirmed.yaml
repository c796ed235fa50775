description: A producer that accepts a request with no confirm for its message.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.flawed.RepliesUnconfirmed]
env:
  AMQP_URL: ${amqp.url}
  PORT: ${port}
ingress: {http: {url: "http://127.0.0.1:${port}/orders/${id}"}}
promise: at-least-once
effects: {source: queue, queue: placed, lag: 1s}

description: The library's publisher, forwarding each message to an output queue.
command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
  dev.harrier.scenarios.reference.Forwarder]
env:
  AMQP_URLS: ${amqp.urls}
  INSTANCE: ${instance}
  EXCHANGE: events
  ROUTING_KEY: done
  QUEUE: ${queue}
  WORK_MILLIS: ${work.millis}
  RETRY_DELAY_MILLIS: ${retry.delay.millis:-10000}
promise: at-least-once
effects: {source: queue, queue: output, exchange: events, routing-key: done}
topology:
  delay-queues: ["${queue}.retry.*"]
  parking-queues: ["${queue}.parked"]
messages: {offers: [poison, flaky]}

name: forwarder
command: ["${java}", -cp, "${harrier.classpath}", com.example.orders.Forwarder]
env:
  AMQP_URL: ${amqp.url}
topology: {queue: orders}
effects: {source: queue, queue: warehouse}
promise: at-least-once

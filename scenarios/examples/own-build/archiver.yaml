name: archiver
command: ["${java}", -cp, "${harrier.classpath}", com.example.orders.Archiver]
env:
  AMQP_URL: ${amqp.url}
  ARCHIVE: ${effects.folder}
topology: {queue: orders}
effects: {source: folder, separator: "@"}
promise: at-least-once

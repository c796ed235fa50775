name: never-acks
description: Some messages fail, and then the load ends. Every delivery must still be settled.
tags: [messages]
catches:
  forgets-ack: [remaining, progress-within]
  acks-in-batches: [leftover, untimed, progress-within]
  writes-then-checks: [unexpected, untimed]
consumers: 1
retry-delay: 200ms
load: {rate: 200/s, duration: 1s, poison: 10%, trickle: 0/s}
expect: {untimed: 0, progress-within: 5s}

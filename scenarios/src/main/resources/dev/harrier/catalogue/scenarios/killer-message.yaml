name: killer-message
description: One message kills the process each time, with 30 healthy ones behind it and a delivery limit of 20.
tags: [messages]
catches: {delivery-limit: [lost]}
needs: [quorum-queue]
consumers: 1
queue: {delivery-limit: 20}
load: {rate: 100/s, duration: 500ms, trickle: 2/s}
faults:
  - {at: 500ms, do: stop}
  - {do: send, messages: 1, kind: killer}
  - {do: send, messages: 30}
  - {do: start}
# A correct service may die 21 times before the broker takes the message away, and be slow to start.
expect: {crashes: any, progress-within: 5min}

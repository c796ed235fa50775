name: poison-among-running
description: A poison message arrives while ten healthy ones are being handled, and ten more follow it.
consumers: 1
work: 1s
load: {backlog: 10, rate: 0/s, duration: 0s, trickle: 0/s}
faults:
  - {at: 200ms, do: send, messages: 1, kind: poison}
  - {do: send, messages: 10}

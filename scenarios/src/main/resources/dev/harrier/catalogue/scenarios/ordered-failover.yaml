name: ordered-failover
description: With a backlog on every key, the consumer at work crashes, is cut off and is replaced.
tags: [process]
catches: {thread-pool: [reordered]}
needs: [order]
consumers: 2
work: 10ms
load: {backlog: 1500, rate: 300/s, duration: 4s}
faults:
  - {at: 500ms, do: crash}
  - {at: 2s, do: reset}
  - {at: 3s, do: restart}

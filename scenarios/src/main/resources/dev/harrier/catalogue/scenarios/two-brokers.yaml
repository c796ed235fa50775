name: two-brokers
description: A service consumes from two brokers. One is killed, and the other's latency must hold.
tags: [broker]
catches: {one-loop: [max-gap, p99]}
consumers: 1
load: {rate: 200/s, duration: 5s}
faults:
  - {at: 500ms, do: send, messages: 5, to: second-broker}
  - {do: kill-node, node: second-broker, lasts: 1s}
  - {do: send, messages: 5, to: second-broker}
expect: {max-gap: 2500ms, p99: 1s, progress-within: 10s}

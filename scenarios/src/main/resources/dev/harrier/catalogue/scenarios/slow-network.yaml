name: slow-network
description: The broker is far away, over a narrow and uneven link that cuts frames to pieces.
tags: [network]
catches: {prefetch-one: [p99]}
consumers: 1
load: {rate: 100/s, duration: 4s, size: 1KB}
faults:
  - {at: 500ms, do: slow-link, latency: 60ms, jitter: 30ms, bandwidth: 300KB/s, slice: 400B, lasts: 3s}
expect: {p99: 1500ms, redelivered: 0}

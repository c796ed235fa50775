name: connection-reset
description: Connections end with RST while their buffers are full of work.
tags: [network]
catches: {no-dedupe: [duplicated]}
consumers: 2
work: 10ms
load: {backlog: 300, rate: 50/s, duration: 1s}
faults:
  - {at: 500ms, do: reset, target: consumer-1}
  - {at: 700ms, do: reset, target: consumer-2}
expect: {resumes-within: 10s}

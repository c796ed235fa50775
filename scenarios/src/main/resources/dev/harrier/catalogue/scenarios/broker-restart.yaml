name: broker-restart
description: The only broker node is shut down and started again.
tags: [broker]
catches: {one-address: [resumes-within, remaining, progress-within]}
consumers: 2
load: {rate: 100/s, duration: 2s}
faults:
  - {at: 500ms, do: restart-node}
expect: {resumes-within: 8s, progress-within: 3s}

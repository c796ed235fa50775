name: broker-rolling-restart
description: Each node of a cluster of three is restarted in turn, as in an upgrade.
tags: [broker]
catches: {one-address: [resumes-within, remaining, progress-within]}
needs: [quorum-queue]
broker: {nodes: 3}
load: {rate: 100/s, duration: 20s}
faults:
  - {at: 2s, do: restart-node, node: 1}
  - {after: 1s, do: restart-node, node: 2}
  - {after: 1s, do: restart-node, node: 3}
expect: {resumes-within: 15s, progress-within: 15s}

name: leader-failover
description: In a cluster of three, the node that leads the queue is killed under load.
tags: [broker]
catches: {one-address: [resumes-within]}
needs: [quorum-queue]
broker: {nodes: 3}
load: {rate: 200/s, duration: 10s}
faults:
  - {at: 2s, do: kill-node, node: leader, lasts: 3s}
expect: {resumes-within: 15s}

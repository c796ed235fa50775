name: partition-flapping
description: Five short partitions follow each other, some one way only and one with a bridge node.
tags: [broker, partition]
catches: {runs-out-of-nodes: [crashes]}
needs: [quorum-queue]
broker: {nodes: 3}
load: {rate: 100/s, duration: 15s}
faults:
  - {at: 1s, do: partition, node: leader, lasts: 2s, times: 2}
  - {after: 500ms, do: partition, node: leader, direction: outbound, lasts: 2s}
  - {after: 500ms, do: partition, node: leader, direction: inbound, lasts: 2s}
  - {after: 500ms, do: partition, node: follower, bridge: true, lasts: 2s}
expect: {resumes-within: 15s}

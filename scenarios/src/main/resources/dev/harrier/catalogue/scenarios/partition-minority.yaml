name: partition-minority
description: A consumer's node is cut off from the other two. Its connection stays open, and it must move.
tags: [broker, partition]
catches: {stays-connected: [resumes-within]}
needs: [quorum-queue]
broker: {nodes: 3}
load: {rate: 100/s, duration: 18s}
faults:
  - {at: 1s, do: partition, node: consumer, lasts: 18s, failover: true}
expect: {resumes-within: 15s}

name: partition-leader
description: The queue's leader is cut off from the other two nodes, until they give it up and elect another.
tags: [broker, partition]
catches: {trusts-its-acks: [duplicated]}
needs: [quorum-queue]
# By default, nodes give each other up only after about a minute.
broker: {nodes: 3, config: {net_ticktime: 8}}
work: 20ms
load: {rate: 50/s, duration: 5s, backlog: 400}
faults:
  - {at: 500ms, do: partition, node: leader, lasts: 14s}
expect: {resumes-within: 20s}

format: 1
name: crash-after-ack
description: A consumer dies as its ack leaves, which loses the work of one that acks first.
tags:
- process
- core
catches:
  ack-first:
  - lost
  auto-ack:
  - lost
needs: []
broker:
  nodes: 1
  config: {}
queue:
  type: quorum
  overflow: reject-publish
consumers: 3
versions: []
work: 20ms
load:
  rate: 60/s
  duration: 3s
  then: []
  arrivals: constant
  size: 256B
  sizes: []
  backlog: 0
  poison: 0%
  flaky: 0%
  copies: 1
  trickle: 50/s
faults:
- at: 500ms
  do: crash-after-ack
  aim-within: 20s
  times: 3
  throughout: false
  every: 200ms
expect:
  lost: '0'
  duplicated: '0'
  unexpected: '0'
  remaining: '0'
  leftover: '0'
  parked: '0'
  expired: '0'
  crashes: '0'
  untimed: any
  redelivered: any
  max-deliveries: any
  unclean-exits: any
  max-held: any
  disturbed: any
  progress-within: 30s
by-name: false

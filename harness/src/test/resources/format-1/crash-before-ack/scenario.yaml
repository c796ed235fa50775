format: 1
name: crash-before-ack
description: A consumer dies after its work is done and before the broker hears of it.
broker:
  nodes: 1
  config: {}
queue:
  type: quorum
  overflow: reject-publish
consumers: 3
work: 20ms
load:
  rate: 60/s
  duration: 3s
  size: 256B
  backlog: 0
  poison: 0%
  flaky: 0%
faults:
- at: 500ms
  do: crash-before-ack
  aim-within: 20s
  times: 3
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
  progress-within: 30s

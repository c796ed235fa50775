format: 1
name: rolling-restart
description: Each instance is replaced in turn, with a backlog, a slow handler and full buffers.
broker:
  nodes: 1
  config: {}
queue:
  type: quorum
  overflow: reject-publish
consumers: 3
work: 20ms
load:
  rate: 100/s
  duration: 8s
  size: 256B
  backlog: 600
  poison: 0%
  flaky: 0%
faults:
- at: 1s
  do: restart
  target: all
  aim-within: 20s
  times: 1
  every: 500ms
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
  unclean-exits: '0'
  progress-within: 30s
  max-gap: 3s

format: 1
name: mass-presence-expiry
description: Every consumer's presence key in Redis expires at once.
broker:
  nodes: 1
  config: {}
queue:
  type: quorum
  overflow: reject-publish
consumers: 3
work: 2ms
load:
  rate: 300/s
  duration: 5s
  size: 256B
  backlog: 0
  poison: 0%
  flaky: 0%
faults:
- at: 2s
  do: expire-presence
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
  unclean-exits: any
  progress-within: 30s
  resumes-within: 5s
  listed-within: 5s
  max-gap: 3s
